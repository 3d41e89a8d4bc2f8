#include "compositor/shell/thumbnail.h"

#include <drm_fourcc.h>
#include <math.h>
#include <poll.h>
#include <wlr/render/allocator.h>
#include <wlr/render/swapchain.h>
#include <wlr/render/wlr_renderer.h>

#include "util/memory.h"

enum { PIXEL_BYTES = 4 };

bool thumbnail_begin(struct thumbnail *thumbnail, const struct picture *picture,
	struct wlr_output *output, struct rect game_px, int side_px) {
	double scale = side_px / fmax(game_px.width, game_px.height);
	thumbnail->width = (int)fmax(1, round(game_px.width * scale));
	thumbnail->height = (int)fmax(1, round(game_px.height * scale));
	// The output's format is one that this renderer and this allocator are known to share.
	if (!output->swapchain &&
		!wlr_output_configure_primary_swapchain(output, NULL, &output->swapchain)) {
		return false;
	}
	thumbnail->buffer = wlr_allocator_create_buffer(
		output->allocator, 2 * thumbnail->width, 2 * thumbnail->height, &output->swapchain->format);
	struct wlr_render_pass *pass = thumbnail->buffer
		? wlr_renderer_begin_buffer_pass(output->renderer, thumbnail->buffer, NULL)
		: NULL;
	if (!pass) {
		return false;
	}
	picture_draw(
		picture, pass, game_px, (struct size){thumbnail->buffer->width, thumbnail->buffer->height});
	return wlr_render_pass_submit(pass);
}

/* A dmabuf polls as readable once all drawing into it is done. Other buffers are drawn at once. */
bool thumbnail_is_drawn(const struct thumbnail *thumbnail) {
	struct wlr_dmabuf_attributes dmabuf;
	return !wlr_buffer_get_dmabuf(thumbnail->buffer, &dmabuf) ||
		poll(&(struct pollfd){.fd = dmabuf.fd[0], .events = POLLIN}, 1, 0) != 0;
}

/* Green counts twice. Red and blue count alike, so their order does not matter. */
__attribute__((no_sanitize("address", "undefined"))) static uint8_t *halve_to_grey(
	const struct thumbnail *thumbnail, const uint8_t *pixels, size_t stride_bytes) {
	uint8_t *grey = allocate((size_t)thumbnail->width * (size_t)thumbnail->height);
	uint8_t *next = grey;
	for (int y = 0; y < thumbnail->height; y++) {
		const uint32_t *upper = (const void *)(pixels + 2 * (size_t)y * stride_bytes);
		const uint32_t *lower = (const void *)(pixels + (2 * (size_t)y + 1) * stride_bytes);
		for (int x = 0; x < 2 * thumbnail->width; x += 2) {
			const uint32_t sides = 0xff00ff;
			const uint32_t middle = 0xff00;
			uint32_t red_blue = (upper[x] & sides) + (upper[x + 1] & sides) + (lower[x] & sides) +
				(lower[x + 1] & sides);
			uint32_t green = (upper[x] & middle) + (upper[x + 1] & middle) + (lower[x] & middle) +
				(lower[x + 1] & middle);
			*next++ = (uint8_t)(((red_blue >> 16) + (red_blue & 0xffff) + (green >> 7)) / 16);
		}
	}
	return grey;
}

static uint8_t *read_texture(const struct thumbnail *thumbnail, struct wlr_texture *texture) {
	size_t stride_bytes = (size_t)texture->width * PIXEL_BYTES;
	uint8_t *pixels = allocate(stride_bytes * texture->height);
	// Every OpenGL ES driver must offer this format, whichever it prefers.
	struct wlr_texture_read_pixels_options options = {
		.data = pixels, .format = DRM_FORMAT_ABGR8888, .stride = (uint32_t)stride_bytes};
	uint8_t *grey = wlr_texture_read_pixels(texture, &options)
		? halve_to_grey(thumbnail, pixels, stride_bytes)
		: NULL;
	free(pixels);
	return grey;
}

uint8_t *thumbnail_read(const struct thumbnail *thumbnail, struct wlr_renderer *renderer) {
	struct wlr_texture *texture = wlr_texture_from_buffer(renderer, thumbnail->buffer);
	if (!texture) {
		return NULL;
	}
	uint8_t *grey = read_texture(thumbnail, texture);
	wlr_texture_destroy(texture);
	return grey;
}

void thumbnail_finish(struct thumbnail *thumbnail) {
	wlr_buffer_drop(thumbnail->buffer);
	*thumbnail = (struct thumbnail){0};
}
