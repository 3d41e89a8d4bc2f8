#include "ipc/screens.h"

#include "core/input/layout.h"
#include "core/view.h"
#include "ipc/run.h"
#include "ipc/wire/target.h"
#include "util/text.h"

// A finger that keeps moving a stick keeps the panel busy.
enum { TURNS_AWAITED_MAX = 12 };

static json_object *say_text(struct overlay *overlay, const char *text) {
	char title[MESSAGE_TEXT_MAX];
	if (snprintf(title, sizeof title, "%s", text) >= (int)sizeof title) {
		return reply_error("invalid", "say: too long: the limit is %zu bytes", sizeof title - 1);
	}
	make_printable(title);
	char *bar = strstr(title, " | ");
	if (bar) {
		*bar = '\0';
	}
	overlay_say(overlay, title, bar ? bar + 3 : "");
	return NULL;
}

json_object *screens_begin(struct client *client) {
	struct overlay *overlay = client->ipc->subjects.overlay;
	const struct command *command = &client->job.command;
	if (command->verb == VERB_SAY) {
		return say_text(overlay, command->text);
	}
	if (command->verb == VERB_GAUGE) {
		overlay->gauge_tellers[command->choice] = command->gauge.is_known ? client : NULL;
		overlay->gauges[command->choice] = (struct gauge){
			.percent = (int)command->gauge.percent, .is_charging = command->gauge.is_charging};
		if (command->gauge.shows) {
			overlay_indicate(overlay, (enum gauge_kind)command->choice);
		}
		return NULL;
	}
	enum question question = (enum question)(QUESTION_OFFER + command->choice);
	if (command->verb == VERB_ASK && question != QUESTION_MARKS &&
		!(overlay_menu_items(overlay) & menu_item_bit(MENU_FIT))) {
		return reply_error("refused", "ask: menu.items lacks fit");
	}
	if (command->verb == VERB_ASK) {
		overlay->question = question;
		overlay->answer[0] = '\0';
		client->job.serial = ++overlay->question_serial;
	} else if (command->choice >= 0) {
		overlay_show_legend(overlay, command->choice == 0);
	}
	overlay->panel.is_summoned |= command->verb != VERB_CONTROLS;
	overlay->panel.wants_report = overlay->panel.has_news = true;
	return NULL;
}

bool screens_have_caught_up(struct client *client) {
	const struct panel *panel = &client->ipc->subjects.overlay->panel;
	struct job *job = &client->job;
	job->last_turn = job->last_turn ? job->last_turn : panel->turn_count + TURNS_AWAITED_MAX;
	return !panel_is_busy(panel) || panel->turn_count >= job->last_turn;
}

/* tapbooth's own targets work without the panel, and so are listed without it. */
static void list_controls(json_object *list, const struct ipc_subjects *subjects) {
	const struct overlay *overlay = subjects->overlay;
	const struct settings *settings = filter_settings(subjects->filter);
	const struct facts *facts = filter_facts(subjects->filter);
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		struct rect area_px = layout_control(control, &facts->screen);
		enum control_look look = filter_control_look(subjects->filter, i);
		if (look != LOOK_ABSENT && !overlay_claims(overlay, rect_centre(area_px))) {
			append_target(list, control->name, area_px, look, control_label(control), "");
		}
	}
	struct rect restart_px = overlay_restart_px(overlay);
	if (!rect_empty(restart_px) && !overlay_claims(overlay, rect_centre(restart_px))) {
		append_target(list, "notice-restart", restart_px, LOOK_RESTING, "Restart", "");
	}
	json_object *panels = json_object_object_get(overlay->panel.report, "controls");
	for (size_t i = 0; panels && i < json_object_array_length(panels); i++) {
		json_object_array_add(list, json_object_get(json_object_array_get_idx(panels, i)));
	}
	if (facts->legend_open) {
		struct rect all_px = {0, 0, facts->screen.output_px.width, facts->screen.output_px.height};
		append_target(list, "legend-close", all_px, LOOK_RESTING, "Tap anywhere to close", "");
	}
}

static json_object *await_answer(const struct overlay *overlay, const struct job *job) {
	if (job->serial != overlay->question_serial) {
		return reply_error("failed", "ask: another question has taken its place");
	}
	if (!overlay->answer[0]) {
		return overlay->panel.helper.retry_us && !overlay->panel.has_answered
			? reply_error("failed", "ask: the panel cannot start")
			: NULL;
	}
	json_object *reply = reply_ok();
	put_text(reply, "answer", overlay->answer);
	return reply;
}

json_object *screens_run(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	const struct command *command = &client->job.command;
	if (command->verb == VERB_ASK) {
		return await_answer(subjects->overlay, &client->job);
	}
	if (!screens_have_caught_up(client)) {
		return NULL;
	}
	json_object *rows = json_object_object_get(subjects->overlay->panel.report, "rows");
	if (command->verb == VERB_LEGEND && !rows && command->choice != 1) {
		return reply_error("failed", "legend: the panel has failed; the log says why");
	}
	json_object *reply = reply_ok();
	if (command->verb == VERB_LEGEND) {
		put_bool(reply, "open", filter_facts(subjects->filter)->legend_open);
		put(reply, "rows", rows ? json_object_get(rows) : json_object_new_array());
	} else {
		list_controls(put(reply, "controls", json_object_new_array()), subjects);
	}
	return reply;
}

void screens_withdraw(struct client *client) {
	struct overlay *overlay = client->ipc->subjects.overlay;
	for (enum gauge_kind kind = 0; kind < GAUGE_COUNT; kind++) {
		if (overlay->gauge_tellers[kind] == client) {
			overlay->gauge_tellers[kind] = NULL;
		}
	}
	if (client->job.command.verb == VERB_ASK && client->job.serial == overlay->question_serial) {
		overlay->question = QUESTION_NONE;
	}
}
