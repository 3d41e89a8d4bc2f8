#include "panel/sprite.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include "viewporter-client-protocol.h"

struct shown {
	struct root *root;
	enum depth depth;
	struct wl_surface *surface;
	struct wl_subsurface *subsurface;
	struct wp_viewport *viewport;
	cairo_surface_t *image;
	struct point corner_px;
	double opacity;
	bool is_sent;            // the image, at that opacity
	struct point sent_place; // in logical pixels
};

/*
 * Surfaces lie on whole logical pixels. The area grows to those, and takes the physical pixels
 * that it will be given, so that nothing is resampled at any scale.
 */
cairo_t *sprite_begin(const struct easel *easel, struct rect area_px) {
	double scale = easel->context->state->output_scale;
	double left = round(floor(area_px.x / scale) * scale);
	double top = round(floor(area_px.y / scale) * scale);
	double right = round(ceil((area_px.x + area_px.width) / scale) * scale);
	double bottom = round(ceil((area_px.y + area_px.height) / scale) * scale);
	cairo_surface_t *image = cairo_image_surface_create(
		CAIRO_FORMAT_ARGB32, (int)fmax(1, right - left), (int)fmax(1, bottom - top));
	cairo_surface_set_device_offset(image, -left, -top);
	cairo_t *cairo = cairo_create(image);
	cairo_surface_destroy(image);
	return cairo;
}

/* Over all at its depth or below. */
static struct shown *add_shown(struct stage *stage, enum depth depth) {
	struct root *root = &stage->roots[depth >= DEPTH_LOUPE];
	struct shown *shown = g_new0(struct shown, 1);
	shown->root = root;
	shown->depth = depth;
	shown->surface = wl_compositor_create_surface(stage->compositor);
	shown->subsurface =
		wl_subcompositor_get_subsurface(stage->subcompositor, shown->surface, root->surface);
	shown->viewport = wp_viewporter_get_viewport(stage->viewporter, shown->surface);
	GList *above = root->sprites;
	while (above && ((struct shown *)above->data)->depth <= depth) {
		above = above->next;
	}
	if (above) {
		wl_subsurface_place_below(shown->subsurface, ((struct shown *)above->data)->surface);
	}
	root->sprites = g_list_insert_before(root->sprites, above, shown);
	return shown;
}

void sprite_show(struct sprite *sprite, const struct easel *easel, cairo_t *cairo, double opacity) {
	if (cairo_surface_status(cairo_get_target(cairo)) == CAIRO_STATUS_SUCCESS) {
		struct shown *shown = sprite->shown =
			sprite->shown ? sprite->shown : add_shown(easel->stage, easel->depth);
		cairo_surface_destroy(shown->image);
		shown->image = cairo_surface_reference(cairo_get_target(cairo));
		struct point offset;
		cairo_surface_get_device_offset(shown->image, &offset.x, &offset.y);
		cairo_surface_set_device_offset(shown->image, 0, 0);
		shown->corner_px = point_scale(offset, -1);
		shown->opacity = opacity;
		shown->is_sent = false;
	}
	cairo_destroy(cairo);
}

static struct point size_px(cairo_surface_t *image) {
	return (struct point){
		cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)};
}

void sprite_move_by(struct sprite *sprite, struct point by_px) {
	if (sprite->shown) {
		sprite->shown->corner_px = point_add(sprite->shown->corner_px, by_px);
	}
}

void sprite_centre_on(struct sprite *sprite, struct point output_px) {
	if (sprite->shown) {
		sprite->shown->corner_px =
			point_sub(output_px, point_scale(size_px(sprite->shown->image), 0.5));
	}
}

void sprite_set_opacity(struct sprite *sprite, double opacity) {
	if (sprite->shown && sprite->shown->opacity != opacity) {
		sprite->shown->opacity = opacity;
		sprite->shown->is_sent = false;
	}
}

/* Its surface goes at the next commit, with all else that changes. */
void sprite_clear(struct sprite *sprite) {
	if (sprite->shown) {
		g_clear_pointer(&sprite->shown->image, cairo_surface_destroy);
		sprite->shown = NULL;
	}
}

/* Committing */

/* Each picture has memory of its own, which tapbooth keeps for as long as it shows it. */
static void commit_pixels(
	struct stage *stage, struct wl_surface *surface, const void *argb, int width, int height) {
	int size = 4 * width * height;
	int fd = memfd_create("tapbooth-panel", MFD_CLOEXEC);
	if (fd < 0 || write(fd, argb, (size_t)size) != size) {
		g_printerr("tapbooth-panel: no memory for a picture: %s\n", g_strerror(errno));
		exit(EXIT_FAILURE);
	}
	struct wl_shm_pool *pool = wl_shm_create_pool(stage->shm, fd, size);
	struct wl_buffer *buffer =
		wl_shm_pool_create_buffer(pool, 0, width, height, 4 * width, WL_SHM_FORMAT_ARGB8888);
	wl_shm_pool_destroy(pool);
	close(fd);
	wl_surface_attach(surface, buffer, 0, 0);
	wl_surface_damage_buffer(surface, 0, 0, width, height);
	wl_surface_commit(surface);
	wl_buffer_destroy(buffer);
}

static cairo_surface_t *faded_image(const struct shown *shown) {
	if (shown->opacity >= 1) {
		return cairo_surface_reference(shown->image);
	}
	struct point size = size_px(shown->image);
	cairo_surface_t *image =
		cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)size.x, (int)size.y);
	cairo_t *cairo = cairo_create(image);
	cairo_set_source_surface(cairo, shown->image, 0, 0);
	cairo_paint_with_alpha(cairo, shown->opacity);
	cairo_destroy(cairo);
	return image;
}

static void send_changes(struct stage *stage, struct shown *shown, double scale) {
	struct point place = point_add(shown->corner_px, stage->shifts_px[shown->depth]);
	place = (struct point){round(place.x / scale), round(place.y / scale)};
	if (!point_equal(place, shown->sent_place)) {
		wl_subsurface_set_position(shown->subsurface, (int)place.x, (int)place.y);
		shown->sent_place = place;
		shown->root->has_changed = true;
	}
	if (!shown->is_sent) {
		struct point size = size_px(shown->image);
		wp_viewport_set_destination(shown->viewport, (int)fmax(1, round(size.x / scale)),
			(int)fmax(1, round(size.y / scale)));
		cairo_surface_t *image = faded_image(shown);
		cairo_surface_flush(image);
		commit_pixels(
			stage, shown->surface, cairo_image_surface_get_data(image), (int)size.x, (int)size.y);
		cairo_surface_destroy(image);
		shown->is_sent = true;
		shown->root->has_changed = true;
	}
}

static void commit_root(struct stage *stage, struct root *root, double scale) {
	for (GList *link = root->sprites; link; link = link->next) {
		if (((struct shown *)link->data)->image) {
			send_changes(stage, link->data, scale);
		}
	}
	// Last, since a surface goes at once, and does not wait for its root.
	for (GList *link = root->sprites, *next = NULL; link; link = next) {
		struct shown *shown = link->data;
		next = link->next;
		if (!shown->image) {
			wp_viewport_destroy(shown->viewport);
			wl_subsurface_destroy(shown->subsurface);
			wl_surface_destroy(shown->surface);
			g_free(shown);
			root->sprites = g_list_delete_link(root->sprites, link);
		}
	}
	// Subsurfaces show only while their root has a buffer, and an empty root must have none.
	if (root->sprites && !root->is_mapped) {
		commit_pixels(stage, root->surface, &(uint32_t){0}, 1, 1);
	} else if (!root->sprites && root->is_mapped) {
		wl_surface_attach(root->surface, NULL, 0, 0);
		wl_surface_commit(root->surface);
	} else if (root->has_changed) {
		wl_surface_commit(root->surface);
	}
	root->is_mapped = root->sprites != NULL;
	root->has_changed = false;
}

void stage_commit(struct stage *stage, double output_scale) {
	for (size_t i = 0; i < G_N_ELEMENTS(stage->roots); i++) {
		commit_root(stage, &stage->roots[i], output_scale);
	}
}
