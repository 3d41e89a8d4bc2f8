#include "compositor/seat/cursor.h"

#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_cursor.h>
#include <wlr/types/wlr_cursor_shape_v1.h>
#include <wlr/types/wlr_seat.h>
#include <wlr/types/wlr_xcursor_manager.h>

#include "util/memory.h"

enum { THEME_SIZE_PX = 24 };

/* A theme's shape, a client's surface, or with neither, nothing. */
struct image {
	const char *shape;
	struct wlr_surface *surface;
	int32_t hotspot_x, hotspot_y;
};

static const struct image ARROW = {.shape = "default"};

struct cursor {
	const struct outputs *outputs;
	const struct filter *filter;
	struct wlr_seat *seat;
	struct wlr_cursor *wlr;
	struct wlr_xcursor_manager *theme;
	struct hooks hooks, surface_hooks;
	struct image games, drawn;
	bool has_named_shape; // the game's is one that it asked for
	bool has_fingertip;
	struct point fingertip_px;
	bool in_software;
};

static bool is_something(const struct image *image) {
	return image->shape || image->surface;
}

static struct image choose_image(const struct cursor *cursor, enum cursor_look look) {
	const struct outputs *outputs = cursor->outputs;
	bool is_windowless = filter_facts(cursor->filter)->focus_loss & FOCUS_LOST_WINDOW;
	// Between games there is nothing to point at, and a tablet should not boot into an arrow.
	if (!outputs->chosen || outputs->blank || (is_windowless && !outputs->nested)) {
		return (struct image){0};
	}
	if (cursor->has_fingertip || (look == CURSOR_VISIBLE && !is_something(&cursor->games))) {
		return ARROW;
	}
	return look == CURSOR_HIDDEN ? (struct image){0} : cursor->games;
}

static void draw(struct cursor *cursor, struct image image) {
	const struct image *old = &cursor->drawn;
	if (image.shape == old->shape && image.surface == old->surface &&
		image.hotspot_x == old->hotspot_x && image.hotspot_y == old->hotspot_y) {
		return;
	}
	cursor->drawn = image;
	if (image.shape) {
		wlr_cursor_set_xcursor(cursor->wlr, cursor->theme, image.shape);
	} else {
		wlr_cursor_set_surface(cursor->wlr, image.surface, image.hotspot_x, image.hotspot_y);
	}
}

/* A host shows our cursor wherever its own mouse is, which is right only while that mouse leads. */
static void choose_plane(struct cursor *cursor, enum cursor_reason reason) {
	bool in_software =
		!cursor->has_fingertip && reason != CURSOR_BY_MOUSE && reason != CURSOR_BY_FOCUS;
	if (cursor->outputs->nested && in_software != cursor->in_software) {
		cursor->in_software = in_software;
		wlr_output_lock_software_cursors(cursor->outputs->chosen, in_software);
	}
}

void cursor_draw(struct cursor *cursor) {
	struct cursor_state state = filter_cursor(cursor->filter);
	struct image image = choose_image(cursor, state.look);
	if (is_something(&image)) {
		struct point output_px =
			cursor->has_fingertip ? cursor->fingertip_px : filter_cursor_output_px(cursor->filter);
		struct point at = point_scale(output_px, 1 / outputs_scale(cursor->outputs));
		choose_plane(cursor, state.reason);
		if (at.x != cursor->wlr->x || at.y != cursor->wlr->y) {
			wlr_cursor_warp_closest(cursor->wlr, NULL, at.x, at.y);
		}
	}
	draw(cursor, image);
}

void cursor_invalidate(struct cursor *cursor) {
	draw(cursor, (struct image){0});
}

void cursor_show_fingertip(struct cursor *cursor, struct point output_px) {
	cursor->has_fingertip = true;
	cursor->fingertip_px = output_px;
}

bool cursor_is_drawn(const struct cursor *cursor) {
	return is_something(&cursor->drawn);
}

/* The game's choice */

const char *cursor_games_shape(const struct cursor *cursor) {
	return cursor->has_named_shape ? cursor->games.shape : NULL;
}

static void handle_surface_destroy(void *owner, void *data) {
	struct cursor *cursor = owner;
	hooks_clear(&cursor->surface_hooks);
	cursor->games = (struct image){0};
	draw(cursor, cursor->games);
}

static void set_games(struct cursor *cursor, struct image image) {
	hooks_clear(&cursor->surface_hooks);
	cursor->games = image;
	cursor->has_named_shape = false;
	if (image.surface) {
		hooks_add(
			&cursor->surface_hooks, &image.surface->events.destroy, handle_surface_destroy, cursor);
	}
}

static void handle_request_set_cursor(void *owner, void *data) {
	struct cursor *cursor = owner;
	const struct wlr_seat_pointer_request_set_cursor_event *event = data;
	if (event->seat_client == cursor->seat->pointer_state.focused_client) {
		set_games(cursor,
			(struct image){.surface = event->surface,
				.hotspot_x = event->hotspot_x,
				.hotspot_y = event->hotspot_y});
	}
}

static void handle_request_set_shape(void *owner, void *data) {
	struct cursor *cursor = owner;
	const struct wlr_cursor_shape_manager_v1_request_set_shape_event *event = data;
	if (event->seat_client == cursor->seat->pointer_state.focused_client) {
		set_games(cursor, (struct image){.shape = wlr_cursor_shape_v1_name(event->shape)});
		cursor->has_named_shape = true;
	}
}

/* Until a surface says otherwise, it gets an arrow. */
static void handle_focus_change(void *owner, void *data) {
	set_games(owner, ARROW);
}

struct cursor *cursor_create(const struct outputs *outputs, const struct filter *filter) {
	const struct platform *platform = outputs->platform;
	struct wlr_seat *seat = platform->seat;
	struct cursor *cursor = allocate(sizeof *cursor);
	*cursor = (struct cursor){.outputs = outputs, .filter = filter, .seat = seat, .games = ARROW};
	cursor->wlr = wlr_cursor_create();
	cursor->theme = wlr_xcursor_manager_create(getenv("XCURSOR_THEME"), THEME_SIZE_PX);
	wlr_cursor_attach_output_layout(cursor->wlr, platform->layout);
	struct wlr_cursor_shape_manager_v1 *shapes =
		wlr_cursor_shape_manager_v1_create(platform->display, 1);
	hooks_add(&cursor->hooks, &shapes->events.request_set_shape, handle_request_set_shape, cursor);
	hooks_add(&cursor->hooks, &seat->events.request_set_cursor, handle_request_set_cursor, cursor);
	hooks_add(
		&cursor->hooks, &seat->pointer_state.events.focus_change, handle_focus_change, cursor);
	return cursor;
}

void cursor_destroy(struct cursor *cursor) {
	hooks_clear(&cursor->hooks);
	hooks_clear(&cursor->surface_hooks);
	wlr_cursor_destroy(cursor->wlr);
	wlr_xcursor_manager_destroy(cursor->theme);
	free(cursor);
}
