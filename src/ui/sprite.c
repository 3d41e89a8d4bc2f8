#include "ui/sprite.h"

#include <drm_fourcc.h>
#include <math.h>
#include <stdlib.h>
#include <wlr/interfaces/wlr_buffer.h>
#include <wlr/types/wlr_scene.h>

#include "util/wlroots_compat.h"

struct cairo_buffer {
	struct wlr_buffer base;
	cairo_surface_t *surface;
};

static void destroy_buffer(struct wlr_buffer *base) {
	struct cairo_buffer *buffer = wl_container_of(base, buffer, base);
	wlr_buffer_finish(base);
	cairo_surface_destroy(buffer->surface);
	free(buffer);
}

static bool begin_access(
	struct wlr_buffer *base, uint32_t flags, void **data, uint32_t *format, size_t *stride) {
	struct cairo_buffer *buffer = wl_container_of(base, buffer, base);
	*data = cairo_image_surface_get_data(buffer->surface);
	*format = DRM_FORMAT_ARGB8888;
	*stride = (size_t)cairo_image_surface_get_stride(buffer->surface);
	return true;
}

static void end_access(struct wlr_buffer *base) {
}

static const struct wlr_buffer_impl buffer_impl = {.destroy = destroy_buffer,
	.begin_data_ptr_access = begin_access,
	.end_data_ptr_access = end_access};

/*
 * The scene places nodes on whole logical pixels. The area grows to those, and takes the physical
 * pixels that the scene will give it, so that nothing is resampled at any scale.
 */
cairo_t *sprite_begin(const struct easel *easel, struct rect area_px) {
	double scale = easel->output_scale;
	double left = round(floor(area_px.x / scale) * scale);
	double top = round(floor(area_px.y / scale) * scale);
	double right = round(ceil((area_px.x + area_px.width) / scale) * scale);
	double bottom = round(ceil((area_px.y + area_px.height) / scale) * scale);
	cairo_surface_t *surface = cairo_image_surface_create(
		CAIRO_FORMAT_ARGB32, (int)fmax(1, right - left), (int)fmax(1, bottom - top));
	cairo_surface_set_device_offset(surface, -left, -top);
	cairo_t *cairo = cairo_create(surface);
	cairo_surface_destroy(surface);
	cairo_select_font_face(
		cairo, easel->settings->overlay.font, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
	// Subpixel order means nothing on a translucent picture that may be rotated.
	cairo_font_options_t *options = cairo_font_options_create();
	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_set_font_options(cairo, options);
	cairo_font_options_destroy(options);
	return cairo;
}

void sprite_show(struct sprite *sprite, const struct easel *easel, cairo_t *cairo, double opacity) {
	cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cairo));
	cairo_destroy(cairo);
	cairo_surface_flush(surface);
	struct cairo_buffer *buffer = calloc(1, sizeof *buffer);
	if (!sprite->node) {
		sprite->node = wlr_scene_buffer_create(easel->tree, NULL);
	}
	if (!buffer || !sprite->node || cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) {
		cairo_surface_destroy(surface);
		free(buffer);
		return;
	}
	double scale = easel->output_scale;
	int width = cairo_image_surface_get_width(surface);
	int height = cairo_image_surface_get_height(surface);
	struct point offset;
	cairo_surface_get_device_offset(surface, &offset.x, &offset.y);
	buffer->surface = surface;
	wlr_buffer_init(&buffer->base, &buffer_impl, width, height);
	wlr_scene_buffer_set_buffer(sprite->node, &buffer->base);
	wlr_buffer_drop(&buffer->base);
	wlr_scene_buffer_set_dest_size(
		sprite->node, (int)round(width / scale), (int)round(height / scale));
	wlr_scene_buffer_set_opacity(sprite->node, (float)opacity);
	wlr_scene_node_set_position(
		&sprite->node->node, (int)round(-offset.x / scale), (int)round(-offset.y / scale));
}

void sprite_centre_on(struct sprite *sprite, const struct easel *easel, struct point output_px) {
	struct wlr_scene_buffer *node = sprite->node;
	double scale = easel->output_scale;
	if (node) {
		wlr_scene_node_set_position(&node->node,
			(int)round(output_px.x / scale - node->dst_width / 2.0),
			(int)round(output_px.y / scale - node->dst_height / 2.0));
	}
}

void sprite_set_opacity(struct sprite *sprite, double opacity) {
	if (sprite->node) {
		wlr_scene_buffer_set_opacity(sprite->node, (float)opacity);
	}
}

void sprite_clear(struct sprite *sprite) {
	if (sprite->node) {
		wlr_scene_node_destroy(&sprite->node->node);
		sprite->node = NULL;
	}
}
