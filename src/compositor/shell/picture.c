/* wlroots' scene cannot scale a tree, so each surface is a node of its own, placed from here. */
#include "compositor/shell/picture.h"

#include <math.h>
#include <stdlib.h>
#include <wlr/types/wlr_scene.h>

#include "compositor/output/output.h"
#include "compositor/shell/window.h"

struct picture {
	struct server *server;
	struct wlr_scene_tree *tree;
	struct wl_list shown; // piece.link, bottom first
	struct hooks hooks;
	bool changed; // since the filter was last told
};

/* One for every surface, in its `data`. */
struct piece {
	struct picture *picture;
	struct wlr_surface *surface;
	struct wlr_scene_buffer *node; // NULL until it first shows
	struct wl_list link;           // picture.shown, or empty
	struct hooks hooks;
	struct rect game_px;
};

static void watch_surface(struct piece *piece);

/* Collecting what shows */

struct collection {
	struct picture *picture;
	const struct window *window;
	struct rect frame_px;
	struct rect bounds_px;
};

static void collect_surface(struct wlr_surface *surface, int x, int y, void *data) {
	struct collection *collection = data;
	struct picture *picture = collection->picture;
	struct piece *piece = surface->data;
	struct rect rect = {collection->frame_px.x + x, collection->frame_px.y + y,
		surface->current.width, surface->current.height};
	if (collection->window->kind->stretched) {
		rect = collection->frame_px;
	}
	if (!piece->node) {
		struct wlr_scene_surface *scene_surface = wlr_scene_surface_create(picture->tree, surface);
		if (!scene_surface) {
			return;
		}
		piece->node = scene_surface->buffer;
		watch_surface(piece);
	}
	picture->changed |= wl_list_empty(&piece->link) || !rect_equal(piece->game_px, rect);
	piece->game_px = rect;
	wl_list_remove(&piece->link);
	wl_list_insert(picture->shown.prev, &piece->link);
}

static void hide(struct piece *piece) {
	wl_list_remove(&piece->link);
	wl_list_init(&piece->link);
	piece->picture->changed = true;
}

/* Lists the surfaces of the game's window and those above it, and returns the windows' bounds. */
static struct rect collect(struct picture *picture) {
	struct wl_list before;
	wl_list_init(&before);
	wl_list_insert_list(&before, &picture->shown);
	wl_list_init(&picture->shown);

	struct collection collection = {.picture = picture};
	const struct window *main = windows_main(picture->server);
	struct window *window;
	wl_list_for_each (window, &picture->server->windows, link) {
		if (window == main || collection.window) {
			collection.window = window;
			collection.frame_px = window->kind->frame(window);
			collection.bounds_px = rect_union(collection.bounds_px, collection.frame_px);
			window->kind->each_surface(window, collect_surface, &collection);
		}
	}

	struct piece *piece;
	struct piece *next;
	wl_list_for_each_safe (piece, next, &before, link) {
		wlr_scene_node_set_enabled(&piece->node->node, false);
		hide(piece);
	}
	return collection.bounds_px;
}

/* Placing */

static void place(struct piece *piece, struct rect game_px, struct rect fitted_px) {
	const struct rect *rect = &piece->game_px;
	const struct wlr_surface_state *state = &piece->surface->current;
	struct point near = rect_map(game_px, fitted_px, (struct point){rect->x, rect->y});
	struct point far =
		rect_map(game_px, fitted_px, (struct point){rect->x + rect->width, rect->y + rect->height});
	int width = (int)fmax(1, round(far.x) - round(near.x));
	int height = (int)fmax(1, round(far.y) - round(near.y));
	bool nearest = server_settings(piece->picture->server)->picture.filter == PICTURE_NEAREST;

	if (width != state->width || height != state->height) {
		// The surface's opaque region is in its own size, and would hide the wrong things.
		pixman_region32_t nothing;
		pixman_region32_init(&nothing);
		wlr_scene_buffer_set_opaque_region(piece->node, &nothing);
	}
	wlr_scene_buffer_set_dest_size(piece->node, width, height);
	wlr_scene_buffer_set_filter_mode(
		piece->node, nearest ? WLR_SCALE_FILTER_NEAREST : WLR_SCALE_FILTER_BILINEAR);
	wlr_scene_node_set_position(&piece->node->node, (int)round(near.x), (int)round(near.y));
	wlr_scene_node_set_enabled(&piece->node->node, true);
}

bool picture_arrange(struct picture *picture, struct screen *screen) {
	const struct server *server = picture->server;
	struct rect game_px = collect(picture);
	struct size logical_px = server_output_logical_px(server);
	struct rect fitted_px = fit_picture(server_settings(server)->picture.scaling,
		(struct size){game_px.width, game_px.height}, logical_px);

	struct wlr_scene_node *below = NULL;
	struct piece *piece;
	wl_list_for_each (piece, &picture->shown, link) {
		place(piece, game_px, fitted_px);
		if (below) {
			wlr_scene_node_place_above(&piece->node->node, below);
		}
		below = &piece->node->node;
	}

	double scale = logical_px.width > 0 ? screen->output_px.width / logical_px.width : 0;
	screen->game_px = game_px;
	screen->picture_px = (struct rect){fitted_px.x * scale, fitted_px.y * scale,
		fitted_px.width * scale, fitted_px.height * scale};
	bool changed = picture->changed;
	picture->changed = false;
	return changed;
}

/* Finding */

struct rect picture_surface_rect(const struct wlr_surface *surface) {
	const struct piece *piece = surface ? surface->data : NULL;
	return piece && !wl_list_empty(&piece->link) ? piece->game_px : (struct rect){0};
}

struct wlr_surface *picture_surface_at(const struct picture *picture, struct point game_px) {
	const struct piece *piece;
	wl_list_for_each_reverse (piece, &picture->shown, link) {
		struct point local = rect_map(piece->game_px, surface_extent(piece->surface), game_px);
		if (wlr_surface_point_accepts_input(piece->surface, local.x, local.y)) {
			return piece->surface;
		}
	}
	return NULL;
}

/* Surfaces */

/* One surface does, the one under the pointer, or a game of two would seem twice as fast. */
static bool sets_pace(const struct piece *piece) {
	struct point pointer_px = filter_pointer(piece->picture->server->filter);
	const struct piece *topmost;
	wl_list_for_each_reverse (topmost, &piece->picture->shown, link) {
		if (rect_contains(topmost->game_px, pointer_px)) {
			return topmost == piece;
		}
	}
	return false;
}

static void handle_surface_commit(void *owner, void *data) {
	struct piece *piece = owner;
	struct server *server = piece->picture->server;
	const struct wlr_surface *surface = piece->surface;
	if (!surface->mapped || !server->started) {
		return;
	}
	bool drew = surface->current.committed & WLR_SURFACE_STATE_BUFFER;
	if (drew && sets_pace(piece)) {
		server->last_frame_us = clock_now_us();
		filter_game_frame(server->filter, server->last_frame_us);
	}
	server_update(server);
}

static void handle_surface_unmap(void *owner, void *data) {
	struct piece *piece = owner;
	// A window's own surface is seen to when the window goes.
	const struct window *window;
	wl_list_for_each (window, &piece->picture->server->windows, link) {
		if (window->surface == piece->surface) {
			return;
		}
	}
	if (!wl_list_empty(&piece->link)) {
		server_update(piece->picture->server);
	}
}

static void handle_surface_destroy(void *owner, void *data) {
	struct piece *piece = owner;
	hide(piece);
	hooks_clear(&piece->hooks);
	piece->surface->data = NULL;
	free(piece);
}

/* The scene resets a node's size on each commit, so this must be hooked after it. */
static void watch_surface(struct piece *piece) {
	hooks_clear(&piece->hooks);
	hooks_add(&piece->hooks, &piece->surface->events.commit, handle_surface_commit, piece);
	hooks_add(&piece->hooks, &piece->surface->events.unmap, handle_surface_unmap, piece);
	hooks_add(&piece->hooks, &piece->surface->events.destroy, handle_surface_destroy, piece);
}

static void handle_new_surface(void *owner, void *data) {
	struct piece *piece = allocate(sizeof *piece);
	piece->picture = owner;
	piece->surface = data;
	piece->surface->data = piece;
	wl_list_init(&piece->link);
	watch_surface(piece);
}

struct picture *picture_create(struct server *server) {
	struct picture *picture = allocate(sizeof *picture);
	picture->server = server;
	picture->tree = wlr_scene_tree_create(&server->scene->tree);
	wl_list_init(&picture->shown);
	hooks_add(
		&picture->hooks, &server->compositor->events.new_surface, handle_new_surface, picture);
	return picture;
}

void picture_destroy(struct picture *picture) {
	hooks_clear(&picture->hooks);
	free(picture);
}
