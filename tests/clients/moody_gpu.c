/*
 * Preloaded into a headless tapbooth, it plays a GPU that lists modes that it cannot drive, and is
 * reset whenever a file named "reset" appears. It logs whether each frame may be scanned out. Like
 * NVIDIA's driver, it prefers to read pictures back at 24 bits a pixel.
 */
#include <dlfcn.h>
#include <drm_fourcc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wlr/backend/headless.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/types/wlr_output.h>
#include <wlr/types/wlr_scene.h>
#include <wlr/types/wlr_shm.h>

#include "log.h"

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

enum { WIDEST_PX = 1280 };

static struct wlr_output_mode modes[] = {
	{.width = 3840, .height = 2160, .refresh = 60000, .preferred = true},
	{.width = 1920, .height = 1080, .refresh = 60000},
	{.width = 1280, .height = 800, .refresh = 60000},
	{.width = 854, .height = 480, .refresh = 60000},
	{.width = 800, .height = 600, .refresh = 60000},
};

struct wlr_output *wlr_headless_add_output(
	struct wlr_backend *backend, unsigned width, unsigned height) {
	unsetenv("LD_PRELOAD");
	struct wlr_output *output = REAL(wlr_headless_add_output)(backend, width, height);
	for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
		wl_list_insert(output->modes.prev, &modes[i].link);
	}
	return output;
}

bool wlr_output_commit_state(struct wlr_output *output, const struct wlr_output_state *state) {
	struct wlr_output_state custom = *state;
	if (state->committed & WLR_OUTPUT_STATE_MODE &&
		state->mode_type == WLR_OUTPUT_STATE_MODE_FIXED) {
		wlr_output_state_set_custom_mode(&custom, state->mode->width, state->mode->height, 0);
	}
	return custom.custom_mode.width <= WIDEST_PX && REAL(wlr_output_commit_state)(output, &custom);
}

bool wlr_scene_output_commit(
	struct wlr_scene_output *scene_output, const struct wlr_scene_output_state_options *options) {
	struct wlr_output *output = scene_output->output;
	if (unlink("reset") == 0) {
		wl_signal_emit_mutable(&output->renderer->events.lost, NULL);
		return false;
	}
	log_event("frame scan_out=%s", output->attach_render_locks ? "forbidden" : "allowed");
	return REAL(wlr_scene_output_commit)(scene_output, options);
}

bool wlr_renderer_init_wl_shm(struct wlr_renderer *renderer, struct wl_display *display) {
	static const uint32_t formats[] = {DRM_FORMAT_ARGB8888, DRM_FORMAT_XRGB8888, DRM_FORMAT_BGR888};
	return wlr_shm_create(display, 1, formats, sizeof formats / sizeof *formats) != NULL;
}

uint32_t wlr_texture_preferred_read_format(struct wlr_texture *texture) {
	return DRM_FORMAT_BGR888;
}

bool wlr_texture_read_pixels(
	struct wlr_texture *texture, const struct wlr_texture_read_pixels_options *options) {
	if (options->format != DRM_FORMAT_BGR888) {
		return REAL(wlr_texture_read_pixels)(texture, options);
	}
	size_t width = texture->width;
	uint32_t *pixels = calloc(width * texture->height, sizeof *pixels);
	struct wlr_texture_read_pixels_options wide = {
		.data = pixels, .format = DRM_FORMAT_XBGR8888, .stride = texture->width * sizeof *pixels};
	bool is_read = pixels && REAL(wlr_texture_read_pixels)(texture, &wide);
	for (size_t i = 0; is_read && i < width * texture->height; i++) {
		memcpy((char *)options->data + i / width * options->stride + i % width * 3, &pixels[i], 3);
	}
	free(pixels);
	return is_read;
}
