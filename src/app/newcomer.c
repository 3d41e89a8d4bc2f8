#include "app/newcomer.h"

#include "core/view.h"
#include "session/fitter.h"

enum { WATCHED_DRAGS_MAX = 3 };

/* With the menu's handle, which shows where to swipe. */
static void hint_once(struct newcomer *newcomer, struct overlay *overlay) {
	const struct settings *settings = filter_settings(overlay->subjects.filter);
	if (!newcomer->has_hinted && settings->fit.hint && settings->menu.handle_ms > 0) {
		newcomer->has_hinted = true;
		overlay_say(overlay, "A new game", "Swipe the menu open, and say what kind it is");
		json_object *errand = errand_new(ERRAND_LEARN);
		member_put_text(errand, "text", "fit.hint=false");
		configuration_ask(overlay->subjects.configuration, errand, NULL, NULL);
	}
}

/* A lock alone says nothing, so the watcher looks whether a cursor follows a drag. */
static void watch_drags(struct newcomer *newcomer, const struct overlay *overlay) {
	bool drags = filter_drags_under_lock(overlay->subjects.filter);
	if (drags && !newcomer->was_dragging && newcomer->watched_count < WATCHED_DRAGS_MAX &&
		overlay->question_serial == 0 && filter_settings(overlay->subjects.filter)->fit.offer) {
		newcomer->watched_count++;
		fitter_start("kind");
	}
	newcomer->was_dragging = drags;
}

void newcomer_attend(struct newcomer *newcomer, struct overlay *overlay) {
	const struct overlay_subjects *subjects = &overlay->subjects;
	if (subjects->configuration->is_safe &&
		filter_settings(subjects->filter)->play.kind == KIND_AUTO &&
		overlay_menu_items(overlay) & menu_item_bit(MENU_KIND) &&
		facts_game_listens(filter_facts(subjects->filter)) &&
		!configuration_is_busy(subjects->configuration)) {
		hint_once(newcomer, overlay);
		watch_drags(newcomer, overlay);
	}
}
