#include "app/newcomer.h"

#include "core/view.h"
#include "session/changes.h"

enum { WATCHED_DRAGS_MAX = 3 };

/* With the menu's handle, which shows where to swipe. */
static void hint_once(struct newcomer *newcomer, struct overlay *overlay) {
	const struct settings *settings = filter_settings(overlay->subjects.filter);
	if (!newcomer->has_hinted && settings->fit.hint && settings->menu.handle_ms > 0) {
		newcomer->has_hinted = true;
		overlay_point_at_menu(
			overlay, "Slide in from this edge", "The menu is here. Say what type of game this is");
		struct layer *edit = NULL;
		struct config_error unused;
		layer_put(&edit, "fit.hint", "false", (struct place){0}, &unused);
		change_learn(overlay->subjects.configuration, edit, &unused);
		layer_drop(&edit);
	}
}

/* A lock alone says nothing, so the watcher looks whether a cursor follows a drag. */
static void watch_drags(struct newcomer *newcomer, const struct overlay *overlay) {
	bool drags = filter_drags_under_lock(overlay->subjects.filter);
	if (drags && !newcomer->was_dragging && newcomer->watched_count < WATCHED_DRAGS_MAX &&
		!overlay->subjects.watcher->for_task.pid && overlay->question_serial == 0 &&
		filter_settings(overlay->subjects.filter)->fit.offer) {
		newcomer->watched_count++;
		watcher_run(overlay->subjects.watcher, "kind");
	}
	newcomer->was_dragging = drags;
}

void newcomer_attend(struct newcomer *newcomer, struct overlay *overlay) {
	const struct overlay_subjects *subjects = &overlay->subjects;
	if (layers_are_safe(&subjects->configuration->config->layers) &&
		filter_settings(subjects->filter)->play.kind == KIND_AUTO &&
		overlay_menu_items(overlay) & menu_item_bit(MENU_KIND) &&
		facts_game_listens(filter_facts(subjects->filter)) &&
		!reader_is_busy(&subjects->configuration->reader)) {
		hint_once(newcomer, overlay);
		watch_drags(newcomer, overlay);
	}
}
