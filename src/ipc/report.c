#include "ipc/report.h"

#include <limits.h>

#include "config/chord.h"
#include "storage/command.h"
#include "util/clock.h"

#include <stdlib.h>
#include <wlr/backend/wayland.h>
#include <wlr/backend/x11.h>

static json_object *put_object(json_object *parent, const char *key) {
	return put(parent, key, json_object_new_object());
}

json_object *json_code_name(const struct ipc_subjects *subjects, uint16_t code) {
	char name[ACTION_TEXT_MAX];
	code_name(subjects->configuration->config->keymap, code, name);
	return json_text(name);
}

void report_focus(json_object *object, unsigned focus_loss) {
	put_bool(object, "focused", !focus_loss);
	put(object, "lost", json_bit_names(focus_loss, focus_loss_names));
}

void report_holds(json_object *reply, const struct filter *filter) {
	struct filter_status status = filter_status(filter);
	json_object *holds = put_object(reply, "holds");
	put_number(holds, "cursor", status.holds[HOLD_CURSOR]);
	put_number(holds, "edge-scroll", status.holds[HOLD_EDGE_SCROLL]);
}

void report_cursor(json_object *reply, const struct ipc_subjects *subjects) {
	static const char *const looks[] = {
		[CURSOR_HIDDEN] = "hidden", [CURSOR_GAMES_CHOICE] = "game", [CURSOR_VISIBLE] = "visible"};
	struct cursor_state state = filter_cursor(subjects->filter);
	json_object *cursor = put_object(reply, "cursor");
	put_text(cursor, "look", looks[state.look]);
	put_bool(cursor, "drawn", cursor_is_drawn(subjects->cursor));
	put_bool(cursor, "free", state.free);
	put_text(cursor, "reason", cursor_reason_names[state.reason]);
}

static const char *backend_name(const struct outputs *outputs) {
	const struct output *output;
	wl_list_for_each (output, &outputs->list, link) {
		if (wlr_output_is_wl(output->wlr) || wlr_output_is_x11(output->wlr)) {
			return wlr_output_is_wl(output->wlr) ? "wayland" : "x11";
		}
	}
	return outputs->platform->session ? "drm" : "headless";
}

/* In full, since whoever asks may have another XDG_RUNTIME_DIR. */
static void report_display(json_object *reply, const struct platform *platform) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s/%s", getenv("XDG_RUNTIME_DIR"), platform->display_name);
	put_text(reply, "display", path);
}

static const char *unless_empty(const char *text) {
	return text[0] ? text : NULL;
}

static void report_match(json_object *reply, const struct configuration *configuration) {
	static const char *const states[] = {[MATCH_UNKNOWN] = "unknown",
		[MATCH_MATCHED] = "matched",
		[MATCH_NAMED] = "named",
		[MATCH_OFF] = "off",
		[MATCH_FAILED] = "failed"};
	const struct loaded *loaded = configuration->loaded;
	json_object *match = put_object(reply, "match");
	put_text(match, "state", states[loaded->match_state]);
	put_text(match, "profile", unless_empty(loaded->match.profile));
	put_text(match, "by", loaded->match.profile[0] ? clue_kind_names[loaded->match.by] : NULL);
	put_text(match, "name", unless_empty(loaded->match.name));
	put_bool(match, "missed_launch", configuration_missed_launch(configuration));
	put_text(match, "error", unless_empty(loaded->match_error.text));
	put_text(match, "saved", unless_empty(loaded->player_path));
}

static void report_failing_helpers(json_object *reply, const struct supervisor *supervisor) {
	json_object *list = put(reply, "failing_helpers", json_object_new_array());
	const struct helper *helper;
	wl_list_for_each (helper, &supervisor->helpers, link) {
		if (helper_keeps_failing(helper, clock_now_us())) {
			json_object *entry = append_object(list);
			put_text(entry, "name", helper->name);
			put_text(entry, "cause", helper->cause);
		}
	}
}

static void report_context(json_object *reply, const struct ipc_subjects *subjects) {
	const struct facts *facts = filter_facts(subjects->filter);
	const struct wlr_output *chosen = subjects->outputs->chosen;
	const struct window *window = windows_main(subjects->windows);
	json_object *output = put_object(reply, "output");
	put_text(output, "name", chosen ? chosen->name : NULL);
	put_number(output, "width", facts->screen.output_px.width);
	put_number(output, "height", facts->screen.output_px.height);
	put_text(output, "transform", transform_names[chosen ? chosen->transform : 0]);
	put_bool(output, "follows_sensor",
		subjects->outputs->settings->output.transform == TRANSFORM_SENSOR);
	put_number(output, "scale", outputs_scale(subjects->outputs));
	put_number(output, "px_per_mm", facts->screen.px_per_mm);
	put_text(
		output, "density_source", density_source_names[devices_density(subjects->devices).source]);
	put_rect(put_object(reply, "picture"), facts->screen.picture_px);

	json_object *game = put_object(reply, "game");
	put(game, "pid", subjects->game->run.pid ? json_number(subjects->game->run.pid) : NULL);
	put_number(game, "starts", subjects->game->starts);
	put_text(game, "window", window ? window->kind->name : NULL);
	put_text(game, "title", window ? window->kind->title(window) : NULL);
	const struct loaded *loaded = subjects->configuration->loaded;
	put_text(game, "name", loaded->name.words);
	put_text(game, "executable", unless_empty(base_name(loaded->window.executable)));
	put_text(game, "class", unless_empty(loaded->window.window_class));
	put_bool(game, "hung", visit_game_hangs(subjects->intake->visit, clock_now_us()));
	put_bool(game, "failing", game_keeps_failing(subjects->game));
	put_text(game, "fate", subjects->game->fate[0] ? subjects->game->fate : NULL);
	put_bool(game, "paused", game_is_paused(subjects->game));
	put_bool(game, "unresponsive", facts->game_unresponsive);
	put_rect(game, facts->screen.game_px);
	report_focus(put_object(reply, "focus"), facts->focus_loss);
}

static void report_held(json_object *reply, const struct ipc_subjects *subjects) {
	json_object *buttons = put(reply, "buttons", json_object_new_array());
	json_object *keys = put(reply, "keys", json_object_new_array());
	for (uint16_t code = 0; code_is_held(code); code++) {
		if (filter_is_down(subjects->filter, code)) {
			json_object_array_add(
				code_is_button(code) ? buttons : keys, json_code_name(subjects, code));
		}
	}
}

static void report_devices(json_object *reply, const struct devices *devices) {
	static const char *const kinds[] = {[WLR_INPUT_DEVICE_KEYBOARD] = "keyboard",
		[WLR_INPUT_DEVICE_POINTER] = "pointer",
		[WLR_INPUT_DEVICE_TOUCH] = "touch",
		[WLR_INPUT_DEVICE_TABLET] = "pen",
		[WLR_INPUT_DEVICE_SWITCH] = "switch"};
	json_object *list = put(reply, "devices", json_object_new_array());
	const struct device *device;
	wl_list_for_each (device, &devices->context.devices, link) {
		json_object *entry = append_object(list);
		put_text(entry, "name", device_name(device));
		put_text(entry, "kind", kinds[device->wlr->type]);
		put_text(entry, "section", unless_empty(device_settings(device)->name));
	}
}

static void report_screens(json_object *reply, const struct overlay *overlay) {
	static const char *const notices[] = {[NOTICE_NONE] = "none",
		[NOTICE_RESTART] = "restart",
		[NOTICE_FAILURE] = "failure",
		[NOTICE_HUNG] = "hung",
		[NOTICE_COUNTDOWN] = "countdown"};
	const struct panel_view *view = &overlay->panel.view;
	const struct message *message = overlay_message(overlay, clock_now_us());
	const char *form = overlay_facts(overlay).has_loupe ? "loupe" : "zoom";
	put_text(reply, "page", view->page[0] ? view->page : "none");
	put_text(reply, "magnifier", view->has_magnifier ? form : "off");
	put_text(reply, "message", message ? message->title : NULL);
	put_text(reply, "notice", notices[overlay->notice]);
}

void report_status(json_object *reply, const struct ipc *ipc) {
	static const char *const restraints[] = {[RESTRAINT_NONE] = "none",
		[RESTRAINT_CONFINED] = "confined",
		[RESTRAINT_LOCKED] = "locked"};
	const struct ipc_subjects *subjects = &ipc->subjects;
	const struct filter *filter = subjects->filter;
	const struct facts *facts = filter_facts(filter);
	struct filter_status status = filter_status(filter);

	put_text(reply, "version", TAPBOOTH_VERSION);
	put_text(reply, "backend", backend_name(subjects->outputs));
	report_match(reply, subjects->configuration);
	report_display(reply, subjects->platform);
	const struct configuration *configuration = subjects->configuration;
	put_text(reply, "profile",
		loaded_profile(configuration->loaded, configuration->config->layers.kind));
	put_text(reply, "mode", mode_names[status.mode]);
	report_context(reply, subjects);

	put_text(reply, "gesture", status.gesture);
	put_number(reply, "fingers", status.finger_count);
	put_bool(reply, "pen_in_range", status.pen_in_range);
	put_number(reply, "threshold_px", status.threshold_px);
	put_number(reply, "queued_steps", status.queued_steps);
	put_bool(reply, "idle", filter_idle(filter));
	json_object *pointer = put_object(reply, "pointer");
	put_point(pointer, status.pointer_game_px);
	put_text(pointer, "constraint", restraints[constraints_restraint(subjects->constraints)]);
	report_held(reply, subjects);
	report_cursor(reply, subjects);
	json_object *edge = put_object(reply, "edge");
	put_number(edge, "band_px", status.band_game_px);
	put_bool(edge, "scrolling", status.edge_scrolling);
	put(edge, "suppressed_by", json_bit_names(status.suppression, suppression_names));
	report_holds(reply, filter);

	put_text(reply, "layer", status.layer);
	put_bool(reply, "controls_shown", status.controls_shown);
	put_bool(reply, "legend_open", facts->legend_open);
	put_bool(reply, "menu_open", facts->menu_open);
	report_screens(reply, subjects->overlay);
	put_bool(reply, "has_gamepad", facts->has_gamepad);
	put_bool(reply, "has_touch_device", facts->has_touch_device);
	report_devices(reply, subjects->devices);
	const struct visit *visit = subjects->intake->visit;
	json_object *kiosk = put_object(reply, "kiosk");
	put_number(kiosk, "uptime_s", (double)(clock_now_us() - visit->since_us) / 1e6);
	put_number(kiosk, "visits", visit->count);
	put_bool(kiosk, "owner_is_in", visit->owner_is_in);
	report_failing_helpers(reply, subjects->game->supervisor);
	put_number(reply, "clients", wl_list_length(&ipc->clients));
}

static void report_glass(json_object *glass, const struct presenter *presenter) {
	const struct schedule *schedule = &presenter->schedule;
	static const char *const reasons[] = {[EARLY_BY_SETTING] = "output.draw_late is false",
		[EARLY_WITHOUT_BEAT] = "the display keeps no steady beat, or the game is idle",
		[EARLY_AFTER_MISS] = "pictures have missed their refresh",
		[EARLY_FOR_SLOW_GAME] = "the game often takes longer than a refresh"};
	enum earliness earliness = presenter_earliness(presenter);
	put_bool(glass, "drawing_late", earliness == NOT_EARLY);
	put_text(glass, "why_not", reasons[earliness]);
	put_count(glass, "lead_us", earliness == NOT_EARLY ? schedule_wake_lead_us(schedule) : 0);
	put_count(glass, "refresh_us", schedule->refresh.period_us);
	put_count(glass, "finger_to_glass_us", (uint64_t)schedule->finger_to_glass_us);
	put_count(glass, "game_margin_us", allowance_us(&schedule->game));
	put_count(glass, "compose_margin_us", allowance_us(&schedule->compose));
	put_count(glass, "display_margin_us", schedule->display.lead_us);
	put_count(glass, "shown_frames", schedule->shown_count);
	put_count(glass, "missed_refreshes", schedule->missed_count);
	put_count(glass, "repeated_pictures", schedule->repeated_count);
}

void report_stats(json_object *reply, const struct ipc *ipc) {
	const struct filter_stats *stats = filter_stats(ipc->subjects.filter);
	put_count(reply, "touch_events", stats->touch_events);
	put_count(reply, "fingers", stats->fingers);
	put_count(reply, "gestures", stats->gestures);
	put_count(reply, "cancels", stats->cancels);
	put_count(reply, "refused_gestures", stats->refused_gestures);
	put_count(reply, "mended_dropouts", stats->mended_dropouts);
	put_count(reply, "mended_phantoms", stats->mended_phantoms);
	put_count(reply, "mended_jumps", stats->mended_jumps);
	put_count(reply, "stuck_contacts", stats->stuck_contacts);
	put_count(reply, "presses", stats->presses);
	put_count(reply, "releases", stats->releases);
	put_count(reply, "motions", stats->motions);
	put_count(reply, "merged_motions", stats->merged_motions);
	put_count(reply, "wheel_notches", stats->wheel_notches);
	put_count(reply, "game_frames", stats->game_frames);
	put_count(reply, "dropped_clients", ipc->dropped_clients);
	put_count(reply, "press_wait_mean_us",
		stats->presses ? stats->press_wait_total_us / stats->presses : 0);
	put_count(reply, "press_wait_max_us", stats->press_wait_max_us);
	report_glass(put_object(reply, "glass"), ipc->subjects.presenter);
}
