#include "compositor/output/title_bar.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wlr/xcursor.h>

#include "util/memory.h"

enum { BUTTON_WIDTH_PX = 44, CURSOR_SIZE_PX = 24 };

/* Puts a copy of those pixels on the surface, in place of the buffer given. */
static void replace_buffer(const struct host *host, struct wl_surface *surface,
	struct wl_buffer **buffer, const void *argb, int width, int height) {
	int size = 4 * width * height;
	int fd = memfd_create("title-bar", MFD_CLOEXEC);
	struct wl_buffer *old = *buffer;
	*buffer = NULL;
	if (argb && write(fd, argb, (size_t)size) == size) {
		struct wl_shm_pool *pool = wl_shm_create_pool(host->shm, fd, size);
		*buffer =
			wl_shm_pool_create_buffer(pool, 0, width, height, 4 * width, WL_SHM_FORMAT_ARGB8888);
		wl_shm_pool_destroy(pool);
	}
	close(fd);
	wl_surface_attach(surface, *buffer, 0, 0);
	wl_surface_damage_buffer(surface, 0, 0, INT32_MAX, INT32_MAX);
	wl_surface_commit(surface);
	if (old) {
		wl_buffer_destroy(old);
	}
}

/* A grip, a square and a cross. No text, which would cost a font. */
static uint32_t colour_at(double x_px, double y_px, double width_px) {
	double down = fabs(y_px - TITLE_BAR_HEIGHT_PX / 2.0);
	double from_cross = fabs(x_px - (width_px - 0.5 * BUTTON_WIDTH_PX));
	double from_square = fmax(down, fabs(x_px - (width_px - 1.5 * BUTTON_WIDTH_PX)));
	if (fabs(from_square - 5) < 1 || (fabs(from_cross - down) < 1.4 && from_cross + down < 11)) {
		return 0xffffffff;
	}
	return down < 2 && fabs(x_px - width_px / 2) < 24 ? 0xff656b77 : 0xff12141c;
}

void title_bar_show(struct title_bar *bar, struct wl_surface *window, int width_px, int scale) {
	if (width_px == bar->width_px && (scale == bar->scale || width_px == 0)) {
		return;
	}
	if (!bar->surface) {
		bar->surface = wl_compositor_create_surface(bar->host->compositor);
		bar->subsurface =
			wl_subcompositor_get_subsurface(bar->host->subcompositor, bar->surface, window);
		wl_subsurface_set_position(bar->subsurface, 0, -TITLE_BAR_HEIGHT_PX);
	}
	bar->width_px = width_px;
	bar->scale = scale;
	int width = width_px * scale;
	int height = TITLE_BAR_HEIGHT_PX * scale;
	uint32_t *argb = width ? allocate(sizeof *argb * (size_t)width * (size_t)height) : NULL;
	for (int i = 0; argb && i < width * height; i++) {
		div_t at = div(i, width);
		argb[i] = colour_at((at.rem + 0.5) / scale, (at.quot + 0.5) / scale, width_px);
	}
	wl_surface_set_buffer_scale(bar->surface, scale);
	replace_buffer(bar->host, bar->surface, &bar->buffer, argb, width, height);
	free(argb);
}

enum title_bar_part title_bar_part_at(const struct title_bar *bar, double x_px) {
	if (x_px >= bar->width_px - BUTTON_WIDTH_PX) {
		return TITLE_BAR_CLOSE;
	}
	return x_px >= bar->width_px - 2 * BUTTON_WIDTH_PX ? TITLE_BAR_MAXIMISE : TITLE_BAR_GRIP;
}

void title_bar_show_cursor(struct title_bar *bar, struct wl_pointer *pointer, uint32_t serial) {
	struct wlr_xcursor_theme *theme =
		wlr_xcursor_theme_load(getenv("XCURSOR_THEME"), CURSOR_SIZE_PX);
	struct wlr_xcursor *arrow = theme ? wlr_xcursor_theme_get_cursor(theme, "default") : NULL;
	if (arrow) {
		const struct wlr_xcursor_image *image = arrow->images[0];
		if (!bar->cursor) {
			bar->cursor = wl_compositor_create_surface(bar->host->compositor);
		}
		wl_pointer_set_cursor(
			pointer, serial, bar->cursor, (int)image->hotspot_x, (int)image->hotspot_y);
		replace_buffer(bar->host, bar->cursor, &bar->cursor_buffer, image->buffer,
			(int)image->width, (int)image->height);
	}
	if (theme) {
		wlr_xcursor_theme_destroy(theme);
	}
}

void title_bar_finish(struct title_bar *bar) {
	void *proxies[] = {bar->subsurface, bar->surface, bar->cursor, bar->buffer, bar->cursor_buffer};
	host_forget(proxies, sizeof proxies / sizeof *proxies);
}
