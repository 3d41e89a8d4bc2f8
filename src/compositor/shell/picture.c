/* wlroots' scene cannot scale a tree, so each surface is a node of its own, placed from here. */
#include "compositor/shell/picture.h"

#include <math.h>
#include <wlr/render/pixman.h>
#include <wlr/types/wlr_scene.h>
#include <wlr/util/transform.h>

#include "util/clock.h"
#include "util/memory.h"

struct picture {
	struct windows *windows;
	struct filter *filter;
	struct presenter *presenter;
	struct wlr_scene_tree *tree;
	struct wl_list shown; // piece.link, bottom first
	struct hooks hooks;
	bool changed; // since the filter was last told
	uint64_t last_frame_us;
	struct lens lens;
	struct wlr_scene_tree *lens_tree; // NULL while there is no loupe
	bool lens_is_stale;
};

/* One for every surface, in its `data`. */
struct piece {
	struct picture *picture;
	struct wlr_surface *surface;
	struct wlr_scene_buffer *node; // NULL until it first shows
	struct wl_list link;           // picture.shown, or empty
	struct hooks hooks;
	// While it shows.
	struct window *window;
	struct rect game_px;
	int height; // in the stack
	uint64_t drew_us;
};

static const uint64_t STILL_AFTER_US = 500000;

/* Collecting what shows */

struct collection {
	struct picture *picture;
	struct window *window;
	struct rect frame_px, shown_px;
	int count;
};

static struct rect map_rect(struct rect from, struct rect to, struct rect rect) {
	struct point near = rect_map(from, to, (struct point){rect.x, rect.y});
	struct point far =
		rect_map(from, to, (struct point){rect.x + rect.width, rect.y + rect.height});
	return (struct rect){round(near.x), round(near.y), fmax(1, round(far.x) - round(near.x)),
		fmax(1, round(far.y) - round(near.y))};
}

static void collect_surface(struct wlr_surface *surface, int x, int y, void *data) {
	struct collection *collection = data;
	struct picture *picture = collection->picture;
	struct piece *piece = surface->data;
	struct rect rect = {collection->frame_px.x + x, collection->frame_px.y + y,
		surface->current.width, surface->current.height};
	rect = collection->window->kind->stretched
		? collection->shown_px
		: map_rect(collection->frame_px, collection->shown_px, rect);
	if (!piece->node) {
		struct wlr_scene_surface *scene_surface = wlr_scene_surface_create(picture->tree, surface);
		if (!scene_surface) {
			return;
		}
		piece->node = scene_surface->buffer;
	}
	picture->changed |= wl_list_empty(&piece->link) || !rect_equal(piece->game_px, rect);
	piece->game_px = rect;
	piece->window = collection->window;
	piece->height = collection->count++;
	wl_list_remove(&piece->link);
	wl_list_insert(picture->shown.prev, &piece->link);
}

static void hide(struct piece *piece) {
	wl_list_remove(&piece->link);
	wl_list_init(&piece->link);
	piece->picture->changed = true;
	platform_note_change(piece->picture->windows->platform);
}

/* Lists the surfaces of the game's window and those above it. */
static void collect(struct picture *picture) {
	struct wl_list before;
	wl_list_init(&before);
	wl_list_insert_list(&before, &picture->shown);
	wl_list_init(&picture->shown);

	struct collection collection = {.picture = picture};
	const struct window *main = windows_main(picture->windows);
	struct window *window;
	wl_list_for_each (window, &picture->windows->mapped, link) {
		if (window == main || collection.window) {
			collection.window = window;
			collection.frame_px = window->kind->frame(window);
			collection.shown_px = window_shown_rect(window, main);
			window->kind->each_surface(window, collect_surface, &collection);
		}
	}

	struct piece *piece;
	struct piece *next;
	wl_list_for_each_safe (piece, next, &before, link) {
		wlr_scene_node_set_enabled(&piece->node->node, false);
		hide(piece);
	}
}

/* Placing */

/* The surface's opaque region is in its own size, and would hide the wrong things. */
static void scale_opaque_region(const struct piece *piece, int width, int height) {
	const struct wlr_surface *surface = piece->surface;
	pixman_box32_t whole = {0, 0, surface->current.width, surface->current.height};
	bool is_opaque =
		pixman_region32_contains_rectangle(&surface->opaque_region, &whole) == PIXMAN_REGION_IN;
	pixman_region32_t region;
	pixman_region32_init_rect(&region, 0, 0, is_opaque ? (unsigned)width : 0, (unsigned)height);
	wlr_scene_buffer_set_opaque_region(piece->node, &region);
	pixman_region32_fini(&region);
}

/* Before wlroots 0.20, pixman blends the border with nothing, and so shuns its fast scaling. */
static void pad_texture(struct wlr_surface *surface) {
	struct wlr_texture *texture = wlr_surface_get_texture(surface);
	if (texture && wlr_texture_is_pixman(texture)) {
		pixman_image_set_repeat(wlr_pixman_texture_get_image(texture), PIXMAN_REPEAT_PAD);
	}
}

static void place(struct piece *piece, struct rect game_px, struct rect fitted_px) {
	const struct wlr_surface_state *state = &piece->surface->current;
	struct rect rect = map_rect(game_px, fitted_px, piece->game_px);
	int width = (int)rect.width;
	int height = (int)rect.height;
	bool nearest = filter_settings(piece->picture->filter)->picture.filter == PICTURE_NEAREST;

	if (width != state->width || height != state->height) {
		scale_opaque_region(piece, width, height);
	}
	pad_texture(piece->surface);
	wlr_scene_buffer_set_dest_size(piece->node, width, height);
	wlr_scene_buffer_set_filter_mode(
		piece->node, nearest ? WLR_SCALE_FILTER_NEAREST : WLR_SCALE_FILTER_BILINEAR);
	wlr_scene_node_set_position(&piece->node->node, (int)rect.x, (int)rect.y);
	wlr_scene_node_set_enabled(&piece->node->node, true);
}

bool picture_arrange(struct picture *picture, struct framing framing, struct screen *screen) {
	collect(picture);
	const struct window *main = windows_main(picture->windows);
	struct rect game_px = main ? main->kind->frame(main) : (struct rect){0};
	struct size logical_px = picture->windows->output_px;
	framing = framing_rescale(framing, screen->output_px, logical_px);
	const struct settings *settings = filter_settings(picture->filter);
	double scale = logical_px.width > 0 ? screen->output_px.width / logical_px.width : 0;
	// Integer scaling counts the output's own pixels, where a logical one is a whole number of
	// them.
	double parts = scale > 1 && scale == floor(scale) ? scale : 1;
	struct size shape_px = shape_size_px(settings->picture.shape, game_px);
	struct rect fitted_px = framing_place(&framing, settings->picture.scaling,
		(struct size){shape_px.width / parts, shape_px.height / parts});

	struct wlr_scene_node *below = NULL;
	struct piece *piece;
	wl_list_for_each (piece, &picture->shown, link) {
		place(piece, game_px, fitted_px);
		if (below) {
			wlr_scene_node_place_above(&piece->node->node, below);
		}
		below = &piece->node->node;
	}

	screen->game_px = game_px;
	screen->picture_px = (struct rect){fitted_px.x * scale, fitted_px.y * scale,
		fitted_px.width * scale, fitted_px.height * scale};
	picture->lens_is_stale = true;
	bool changed = picture->changed;
	picture->changed = false;
	return changed;
}

void picture_draw(const struct picture *picture, struct wlr_render_pass *pass, struct rect game_px,
	struct size buffer_px) {
	const struct piece *piece;
	wl_list_for_each (piece, &picture->shown, link) {
		struct rect to = map_rect(
			game_px, (struct rect){0, 0, buffer_px.width, buffer_px.height}, piece->game_px);
		struct wlr_render_texture_options options = {
			.texture = wlr_surface_get_texture(piece->surface),
			.dst_box = {(int)to.x, (int)to.y, (int)to.width, (int)to.height},
			.transform = wlr_output_transform_invert(piece->surface->current.transform),
			// The lowest has nothing under it to be blended with.
			.blend_mode =
				piece->height ? WLR_RENDER_BLEND_MODE_PREMULTIPLIED : WLR_RENDER_BLEND_MODE_NONE};
		wlr_surface_get_buffer_source_box(piece->surface, &options.src_box);
		if (options.texture) {
			pad_texture(piece->surface);
			wlr_render_pass_add_texture(pass, &options);
		}
	}
}

/* The loupe */

/* Shows the part of a piece that the lens sees. All rectangles are in logical pixels. */
static void copy_to_lens(const struct piece *piece, struct wlr_scene_tree *tree, struct lens lens) {
	const struct wlr_scene_buffer *node = piece->node;
	struct rect whole = {node->node.x, node->node.y, node->dst_width, node->dst_height};
	struct rect seen = rect_intersection(whole, lens.from_px);
	struct wlr_buffer *buffer = piece->surface->buffer ? &piece->surface->buffer->base : NULL;
	struct wlr_scene_buffer *copy =
		buffer && !rect_empty(seen) ? wlr_scene_buffer_create(tree, buffer) : NULL;
	if (!copy) {
		return;
	}
	struct wlr_fbox source;
	wlr_surface_get_buffer_source_box(piece->surface, &source);
	struct size turned = {node->transform & WL_OUTPUT_TRANSFORM_90 ? source.height : source.width,
		node->transform & WL_OUTPUT_TRANSFORM_90 ? source.width : source.height};
	struct rect part = rect_map_rect(whole, (struct rect){0, 0, turned.width, turned.height}, seen);
	struct wlr_fbox box = {part.x, part.y, part.width, part.height};
	wlr_fbox_transform(
		&box, &box, wlr_output_transform_invert(node->transform), turned.width, turned.height);
	box.x += source.x;
	box.y += source.y;
	struct rect to = rect_map_rect(lens.from_px, lens.to_px, seen);
	wlr_scene_buffer_set_source_box(copy, &box);
	wlr_scene_buffer_set_transform(copy, node->transform);
	wlr_scene_buffer_set_filter_mode(copy, WLR_SCALE_FILTER_NEAREST);
	wlr_scene_buffer_set_dest_size(
		copy, (int)fmax(1, round(to.width)), (int)fmax(1, round(to.height)));
	wlr_scene_node_set_position(&copy->node, (int)round(to.x), (int)round(to.y));
}

void picture_show_lens(
	struct picture *picture, struct wlr_scene_tree *parent, struct lens lens, double output_scale) {
	if (!picture->lens_is_stale && rect_equal(lens.from_px, picture->lens.from_px) &&
		rect_equal(lens.to_px, picture->lens.to_px)) {
		return;
	}
	picture->lens = lens;
	picture->lens_is_stale = false;
	if (picture->lens_tree) {
		wlr_scene_node_destroy(&picture->lens_tree->node);
	}
	picture->lens_tree = rect_empty(lens.to_px) ? NULL : wlr_scene_tree_create(parent);
	if (!picture->lens_tree) {
		return;
	}
	struct rect pixel = {0, 0, output_scale, output_scale};
	struct rect unit = {0, 0, 1, 1};
	struct rect to = rect_map_rect(pixel, unit, lens.to_px);
	struct wlr_scene_rect *black = wlr_scene_rect_create(
		picture->lens_tree, (int)to.width, (int)to.height, (const float[]){0, 0, 0, 1});
	if (black) {
		wlr_scene_node_set_position(&black->node, (int)round(to.x), (int)round(to.y));
	}
	const struct piece *piece;
	wl_list_for_each (piece, &picture->shown, link) {
		copy_to_lens(piece, picture->lens_tree,
			(struct lens){.from_px = rect_map_rect(pixel, unit, lens.from_px), .to_px = to});
	}
}

/* Finding */

struct rect picture_surface_rect(const struct wlr_surface *surface) {
	const struct piece *piece = surface ? surface->data : NULL;
	return piece && !wl_list_empty(&piece->link) ? piece->game_px : (struct rect){0};
}

static struct rect extent(const struct wlr_surface *surface) {
	return (struct rect){0, 0, surface->current.width, surface->current.height};
}

struct point picture_to_surface(const struct wlr_surface *surface, struct point game_px) {
	return rect_map(picture_surface_rect(surface), extent(surface), game_px);
}

struct point picture_from_surface(const struct wlr_surface *surface, struct point surface_px) {
	return rect_map(extent(surface), picture_surface_rect(surface), surface_px);
}

struct wlr_surface *picture_surface_at(const struct picture *picture, struct point game_px) {
	const struct piece *piece;
	wl_list_for_each_reverse (piece, &picture->shown, link) {
		struct point local = picture_to_surface(piece->surface, game_px);
		// X11 gives a click to the window that it believes is there, wherever we show that window.
		const struct window_kind *kind = piece->window->kind;
		if (wlr_surface_point_accepts_input(piece->surface, local.x, local.y) ||
			(!rect_contains(piece->game_px, game_px) && kind->stretched &&
				rect_contains(kind->frame(piece->window), game_px))) {
			return piece->surface;
		}
	}
	return NULL;
}

struct window *picture_window_of(const struct wlr_surface *surface) {
	const struct piece *piece = surface ? surface->data : NULL;
	return piece && !wl_list_empty(&piece->link) ? piece->window : NULL;
}

/* Surfaces */

uint64_t picture_last_frame_us(const struct picture *picture) {
	return picture->last_frame_us;
}

/* Higher for a surface that is more likely to show what the pointer does: under it, and on top. */
static bool outranks(const struct piece *a, const struct piece *b, struct point pointer_px) {
	bool a_is_under = rect_contains(a->game_px, pointer_px);
	return a_is_under == rect_contains(b->game_px, pointer_px) ? a->height > b->height : a_is_under;
}

/*
 * One surface counts, or a game with two would seem twice as fast. It is the first in rank, among
 * those of the window under the pointer, that has been drawing.
 */
static bool sets_pace(const struct piece *piece) {
	struct point pointer_px = filter_pointer(piece->picture->filter);
	const struct piece *other;
	wl_list_for_each (other, &piece->picture->shown, link) {
		bool competes = other->window == piece->window
			? piece->drew_us - other->drew_us < STILL_AFTER_US
			: rect_contains(other->game_px, pointer_px);
		if (competes && outranks(other, piece, pointer_px)) {
			return false;
		}
	}
	return !wl_list_empty(&piece->link);
}

/*
 * The scene is about to reset the node to its surface's size. A zoomed node has its corner far off
 * the output, so it would leave that until the next step places it again.
 */
static void keep_on_output(struct wlr_scene_buffer *node, const struct wlr_surface *surface) {
	if (node && node->primary_output && node->dst_width > surface->current.width) {
		wlr_scene_node_set_position(
			&node->node, (int)fmax(0, node->node.x), (int)fmax(0, node->node.y));
	}
}

/* This runs before the scene's own handler, which is added later. */
static void handle_surface_commit(void *owner, void *data) {
	struct piece *piece = owner;
	struct picture *picture = piece->picture;
	if (!piece->surface->mapped) {
		return;
	}
	keep_on_output(piece->node, piece->surface);
	if (piece->surface->current.committed & WLR_SURFACE_STATE_BUFFER) {
		piece->drew_us = clock_now_us();
		if (sets_pace(piece)) {
			picture->last_frame_us = piece->drew_us;
			filter_game_frame(picture->filter, piece->drew_us);
			presenter_note_frame(picture->presenter, piece->surface, piece->drew_us);
		}
	}
	platform_note_change(picture->windows->platform);
}

static void handle_surface_unmap(void *owner, void *data) {
	struct piece *piece = owner;
	// At once, since its window may be freed before the next step.
	if (!wl_list_empty(&piece->link)) {
		wlr_scene_node_set_enabled(&piece->node->node, false);
		hide(piece);
	}
}

static void handle_surface_destroy(void *owner, void *data) {
	struct piece *piece = owner;
	hide(piece);
	hooks_clear(&piece->hooks);
	piece->surface->data = NULL;
	free(piece);
}

static void handle_new_surface(void *owner, void *data) {
	struct piece *piece = allocate(sizeof *piece);
	piece->picture = owner;
	piece->surface = data;
	piece->surface->data = piece;
	wl_list_init(&piece->link);
	hooks_add(&piece->hooks, &piece->surface->events.commit, handle_surface_commit, piece);
	hooks_add(&piece->hooks, &piece->surface->events.unmap, handle_surface_unmap, piece);
	hooks_add(&piece->hooks, &piece->surface->events.destroy, handle_surface_destroy, piece);
}

struct picture *picture_create(
	struct windows *windows, struct filter *filter, struct presenter *presenter) {
	struct platform *platform = windows->platform;
	struct picture *picture = allocate(sizeof *picture);
	picture->windows = windows;
	picture->filter = filter;
	picture->presenter = presenter;
	picture->tree = wlr_scene_tree_create(&platform->scene->tree);
	wl_list_init(&picture->shown);
	hooks_add(
		&picture->hooks, &platform->compositor->events.new_surface, handle_new_surface, picture);
	return picture;
}

void picture_destroy(struct picture *picture) {
	hooks_clear(&picture->hooks);
	free(picture);
}
