/* A game that waits for its frame callback, reads the pointer, and takes a set time to draw. */
#include "wayland.h"

enum { CANVAS_COUNT = 4 };

static struct canvas {
	struct wl_buffer *buffer;
	uint32_t *pixels;
	bool is_busy;
} canvases[CANVAS_COUNT];

static struct {
	struct area area;
	double costs_ms[2], switch_s;
	uint64_t began_us;
	uint32_t frame_count;
} painter;

static void handle_release(void *data, struct wl_buffer *buffer) {
	struct canvas *canvas = data;
	canvas->is_busy = false;
}

static struct canvas *take_canvas(void) {
	static const struct wl_buffer_listener listener = {handle_release};
	for (struct canvas *canvas = canvases; canvas < canvases + CANVAS_COUNT; canvas++) {
		if (!canvas->buffer) {
			canvas->buffer =
				buffer_create(painter.area.width, painter.area.height, &canvas->pixels);
			wl_buffer_add_listener(canvas->buffer, &listener, canvas);
		}
		if (!canvas->is_busy) {
			canvas->is_busy = true;
			return canvas;
		}
	}
	die("the compositor holds every buffer");
}

/* The upper half's colour is the pointer's x * 4096 + y, and the lower half's counts frames. */
static void paint_frame(void *data, struct wl_callback *callback, uint32_t time_ms) {
	static const struct wl_callback_listener listener = {paint_frame};
	uint64_t start_us = monotonic_us();
	struct mouse mouse = system_mouse();
	uint32_t colours[] = {(uint32_t)mouse.x << 12 | (uint32_t)mouse.y, ++painter.frame_count};
	struct canvas *canvas = take_canvas();
	// Only the middle, which the test host reads, so that a frame can cost as little as asked.
	for (int y = 0; y < painter.area.height; y++) {
		for (int x = painter.area.width / 2 - 4; x < painter.area.width / 2 + 4; x++) {
			canvas->pixels[y * painter.area.width + x] = colours[2 * y / painter.area.height];
		}
	}
	int spell = (int)((double)(start_us - painter.began_us) / 1e6 / painter.switch_s);
	while ((double)(monotonic_us() - start_us) < painter.costs_ms[spell % 2] * 1000) {
	}
	struct wl_surface *surface = window_main_surface();
	wl_callback_add_listener(wl_surface_frame(surface), &listener, NULL);
	wl_surface_attach(surface, canvas->buffer, 0, 0);
	wl_surface_damage_buffer(surface, 0, 0, INT32_MAX, INT32_MAX);
	wl_surface_commit(surface);
	if (callback) {
		wl_callback_destroy(callback);
	}
}

void run_paint(const double *numbers) {
	painter.area = system_window();
	painter.costs_ms[0] = numbers[0];
	painter.costs_ms[1] = numbers[1];
	painter.switch_s = numbers[2];
	painter.began_us = monotonic_us();
	paint_frame(NULL, NULL, 0);
}
