#include "overlay/state.h"

#include <wlr/types/wlr_keyboard.h>

#include "core/view.h"

/* With hundreds of controls, asking for each one's look after every event would double its cost. */
static void gather_looks(
	struct panel_state *state, const struct panel_state *last, const struct filter *filter) {
	if (state->canvas_revision == last->canvas_revision &&
		state->controls_revision == last->controls_revision &&
		state->controls_shown == last->controls_shown) {
		memcpy(state->looks, last->looks, sizeof state->looks);
		return;
	}
	for (int i = 0; i < filter_settings(filter)->control_count; i++) {
		state->looks[i] = (uint8_t)filter_control_look(filter, i);
	}
}

static void gather_play(struct panel_state *state, const struct filter *filter) {
	const struct settings *settings = filter_settings(filter);
	struct filter_status status = filter_status(filter);
	state->mode = status.mode;
	state->has_seen_pen = status.has_seen_pen;
	state->has_loupe = status.own.has_loupe;
	state->suppression = status.suppression;
	state->threshold_px = status.threshold_px;
	state->gesture_count = filter_stats(filter)->gestures;
	state->lens = filter_lens(filter);
	state->pointer_game_px = status.pointer_game_px;
	state->controls_shown = status.controls_shown;
	snprintf(state->layer, sizeof state->layer, "%s", status.layer);
	state->controls_revision = filter_controls_revision(filter);
	struct finger_view fingers[CONTACTS_MAX];
	state->finger_count = filter_fingers(filter, fingers);
	for (int i = 0; i < state->finger_count; i++) {
		const struct control_settings *control = fingers[i].control;
		state->fingers[i].control = control ? (int)(control - settings->controls) : -1;
		if (settings->feedback.debug || (control && control_shows_finger(control))) {
			state->fingers[i].landing_px = fingers[i].landing_px;
			state->fingers[i].output_px = fingers[i].output_px;
		}
	}
	if (settings->feedback.debug) {
		snprintf(state->debug.gesture, sizeof state->debug.gesture, "%s", status.gesture);
		state->debug.edge_scrolling = status.edge_scrolling;
		state->debug.hints = *filter_hints(filter);
	}
}

static void gather_screens(
	struct panel_state *state, const struct overlay *overlay, uint64_t now_us) {
	const struct overlay_subjects *subjects = &overlay->subjects;
	const struct facts *facts = filter_facts(subjects->filter);
	state->screen = facts->screen;
	state->room_px = overlay_framing(overlay, &facts->screen).room_px;
	state->canvas_revision = overlay->canvas_revision;
	state->menu_items = overlay_menu_items(overlay);
	state->game_runs = subjects->game->run.pid != 0;
	state->game_listens = facts_game_listens(facts);
	state->has_keyboard = overlay->has_keyboard;
	state->field_game_px = overlay->field_game_px;
	state->can_quit = game_allows_quit(subjects->game);
	state->can_undo = subjects->configuration->undo.count > 0;
	state->has_own_controls = configuration_has_own_controls(subjects->configuration);
	state->has_magnifier = overlay->panel.view.has_magnifier;
	state->legend_open = facts->legend_open;
	state->dismisses_legend = overlay->dismisses_legend;
	memcpy(state->gauges, overlay->gauges, sizeof state->gauges);
	state->has_message = overlay_message(overlay, now_us);
	state->message = overlay->message;
	state->question = overlay->question;
	state->question_serial = overlay->question_serial;
	state->restart_px = overlay_restart_px(overlay);
	state->dialog_game_px = overlay_dialog_game_px(overlay);
	state->game_hangs = overlay->notice == NOTICE_HUNG;
	state->owner_is_in = subjects->visit->owner_is_in;
	state->countdown_s =
		visit_countdown_s(subjects->visit, filter_settings(subjects->filter), now_us);
	state->keeps_failing = overlay->notice == NOTICE_FAILURE;
	state->lists_games = subjects->start_screen->lists_games;
	state->has_failed = subjects->start_screen->failure[0];
	snprintf(state->fate, sizeof state->fate, "%s",
		state->has_failed ? subjects->start_screen->failure : subjects->game->fate);
	state->depressed_mods = subjects->modifiers->depressed;
	state->latched_mods = subjects->modifiers->latched;
	state->locked_mods = subjects->modifiers->locked;
	state->layout_group = subjects->modifiers->group;
}

static void list_learnt(struct panel_shared *shared, const struct layer *learnt) {
	shared->learnt[0] = '\0';
	for_each_entry (entry, learnt) {
		char text[COMMAND_MAX_BYTES];
		size_t used = strlen(shared->learnt);
		snprintf(shared->learnt + used, sizeof shared->learnt - used, "%s=%s\n", entry->key,
			entry_text(entry, text));
	}
}

void state_tell_panel(struct overlay *overlay, double output_scale, uint64_t now_us) {
	struct panel_shared *shared = overlay->panel.shared;
	if (shared->state.canvas_revision != overlay->canvas_revision) {
		const struct configuration *configuration = overlay->subjects.configuration;
		memcpy(&shared->settings, configuration->settings,
			settings_used_bytes(configuration->settings));
		list_learnt(shared, configuration->config->layers.at[LAYER_LEARNT]);
	}
	struct panel_state state;
	memset(&state, 0, sizeof state); // its padding too, since it is compared as bytes
	state.output_scale = output_scale;
	gather_play(&state, overlay->subjects.filter);
	gather_screens(&state, overlay, now_us);
	gather_looks(&state, &shared->state, overlay->subjects.filter);
	panel_tell(&overlay->panel, &state, now_us);
}
