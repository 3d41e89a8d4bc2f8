#include "compositor/seat/constraints.h"

#include <wlr/types/wlr_pointer_constraints_v1.h>
#include <wlr/xwayland.h>

#include "compositor/shell/picture.h"
#include "util/clock.h"

enum restraint constraints_restraint(const struct constraints *constraints) {
	if (!constraints->active) {
		return RESTRAINT_NONE;
	}
	return constraints->active->type == WLR_POINTER_CONSTRAINT_V1_LOCKED ? RESTRAINT_LOCKED
																		 : RESTRAINT_CONFINED;
}

static void describe_confinement(
	const struct wlr_pointer_constraint_v1 *constraint, struct pointer_terms *terms) {
	const pixman_box32_t *boxes =
		pixman_region32_rectangles(&constraint->region, &terms->rect_count);
	if (terms->rect_count > CONFINEMENT_RECTS_MAX) {
		boxes = pixman_region32_extents(&constraint->region);
		terms->rect_count = 1;
	}
	for (int i = 0; i < terms->rect_count; i++) {
		struct point near =
			picture_from_surface(constraint->surface, (struct point){boxes[i].x1, boxes[i].y1});
		struct point far =
			picture_from_surface(constraint->surface, (struct point){boxes[i].x2, boxes[i].y2});
		terms->rects_game_px[i] = (struct rect){near.x, near.y, far.x - near.x, far.y - near.y};
	}
}

void constraints_tell_filter(const struct constraints *constraints) {
	const struct window *window = windows_focused(constraints->windows);
	struct pointer_terms terms = {
		.is_x11 = window && wlr_xwayland_surface_try_from_wlr_surface(window->surface),
		.restraint = constraints_restraint(constraints)};
	if (terms.restraint == RESTRAINT_CONFINED) {
		describe_confinement(constraints->active, &terms);
	}
	filter_set_pointer_terms(constraints->filter, &terms);
}

static void handle_active_destroy(void *owner, void *data) {
	struct constraints *constraints = owner;
	hooks_clear(&constraints->active_hooks);
	constraints->active = NULL;
	constraints_tell_filter(constraints);
}

/* A game warps its pointer by way of a lock's cursor hint. */
static void handle_active_commit(void *owner, void *data) {
	struct constraints *constraints = owner;
	const struct wlr_pointer_constraint_v1 *active = constraints->active;
	if (active->current.committed & WLR_POINTER_CONSTRAINT_V1_STATE_CURSOR_HINT) {
		struct point hint_px = {active->current.cursor_hint.x, active->current.cursor_hint.y};
		filter_pointer_warped(constraints->filter, picture_from_surface(active->surface, hint_px));
	}
}

void constraints_apply(struct constraints *constraints) {
	const struct window *window = windows_focused(constraints->windows);
	struct wlr_pointer_constraint_v1 *old = constraints->active;
	struct wlr_pointer_constraint_v1 *wanted = NULL;
	if (window && !filter_cursor(constraints->filter).free) {
		wanted = wlr_pointer_constraints_v1_constraint_for_surface(
			constraints->wlr, window->surface, constraints->windows->platform->seat);
	}
	constraints->active = wanted;
	constraints_tell_filter(constraints);
	if (old && old != wanted) {
		hooks_clear(&constraints->active_hooks);
		wlr_pointer_constraint_v1_send_deactivated(old);
	}
	if (wanted && wanted != old) {
		struct hooks *hooks = &constraints->active_hooks;
		hooks_add(hooks, &wanted->events.destroy, handle_active_destroy, constraints);
		hooks_add(hooks, &wanted->surface->events.commit, handle_active_commit, constraints);
		filter_restate_pointer(constraints->filter, clock_now_us());
		wlr_pointer_constraint_v1_send_activated(wanted);
	}
}

/* A lock that is taken only to warp the pointer is gone again before the event loop sleeps. */
static void handle_new_constraint(void *owner, void *data) {
	constraints_apply(owner);
}

void constraints_init(
	struct constraints *constraints, const struct windows *windows, struct filter *filter) {
	*constraints = (struct constraints){.windows = windows,
		.filter = filter,
		.wlr = wlr_pointer_constraints_v1_create(windows->platform->display)};
	hooks_add(&constraints->hooks, &constraints->wlr->events.new_constraint, handle_new_constraint,
		constraints);
}
