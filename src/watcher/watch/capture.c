#include "watcher/watch/capture.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include "screencopy-client-client-protocol.h"
#include "util/memory.h"

enum { PIXEL_BYTES = 4, OUTPUTS_MAX = 16 };

struct layout {
	uint32_t format;
	int width, height, stride_bytes;
};

struct output {
	struct wl_output *wl;
	int transform;
	char name[64];
};

struct capture {
	struct wl_display *display;
	struct wl_registry *registry;
	struct wl_shm *shm;
	struct zwlr_screencopy_manager_v1 *manager;
	struct output outputs[OUTPUTS_MAX];
	int output_count;
	const struct output *output;

	struct layout layout; // of the first frame; a frame with another fails
	struct wl_buffer *buffer;
	uint8_t *pixels;
	uint64_t frame_us;
	enum { FRAME_AWAITED, FRAME_READY, FRAME_FAILED } frame;
};

/* Outputs */

static void handle_geometry(void *data, struct wl_output *wl, int32_t x, int32_t y,
	int32_t width_mm, int32_t height_mm, int32_t subpixel, const char *make, const char *model,
	int32_t transform) {
	((struct output *)data)->transform = transform;
}

static void handle_name(void *data, struct wl_output *wl, const char *name) {
	struct output *output = data;
	strncpy(output->name, name, sizeof output->name - 1);
}

static void ignore_mode(void *data, struct wl_output *wl, uint32_t flags, int32_t width,
	int32_t height, int32_t refresh) {
}
static void ignore_done(void *data, struct wl_output *wl) {
}
static void ignore_scale(void *data, struct wl_output *wl, int32_t factor) {
}
static void ignore_description(void *data, struct wl_output *wl, const char *text) {
}
static void ignore_removal(void *data, struct wl_registry *registry, uint32_t id) {
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t id,
	const char *interface, uint32_t version) {
	static const struct wl_output_listener listener = {.geometry = handle_geometry,
		.mode = ignore_mode,
		.done = ignore_done,
		.scale = ignore_scale,
		.name = handle_name,
		.description = ignore_description};
	struct capture *capture = data;
	if (strcmp(interface, wl_shm_interface.name) == 0) {
		capture->shm = wl_registry_bind(registry, id, &wl_shm_interface, 1);
	} else if (strcmp(interface, zwlr_screencopy_manager_v1_interface.name) == 0) {
		capture->manager = wl_registry_bind(registry, id, &zwlr_screencopy_manager_v1_interface, 1);
	} else if (strcmp(interface, wl_output_interface.name) == 0 &&
		capture->output_count < OUTPUTS_MAX) {
		struct output *output = &capture->outputs[capture->output_count++];
		output->wl = wl_registry_bind(registry, id, &wl_output_interface, 4);
		wl_output_add_listener(output->wl, &listener, output);
	}
}

struct capture *capture_open(const char *display_path, const char *output_name) {
	static const struct wl_registry_listener listener = {handle_global, ignore_removal};
	struct wl_display *display = wl_display_connect(display_path);
	if (!display) {
		return NULL;
	}
	struct capture *capture = allocate(sizeof *capture);
	capture->display = display;
	capture->registry = wl_display_get_registry(display);
	wl_registry_add_listener(capture->registry, &listener, capture);
	wl_display_roundtrip(display);
	wl_display_roundtrip(display); // for the outputs' names
	for (int i = 0; i < capture->output_count; i++) {
		if (strcmp(capture->outputs[i].name, output_name) == 0) {
			capture->output = &capture->outputs[i];
		}
	}
	if (!capture->output || !capture->manager || !capture->shm) {
		capture_close(capture);
		return NULL;
	}
	return capture;
}

static void forget(void *proxy) {
	if (proxy) {
		wl_proxy_destroy(proxy);
	}
}

void capture_close(struct capture *capture) {
	if (capture->buffer) {
		munmap(
			capture->pixels, (size_t)capture->layout.stride_bytes * (size_t)capture->layout.height);
	}
	for (int i = 0; i < capture->output_count; i++) {
		forget(capture->outputs[i].wl);
	}
	forget(capture->buffer);
	forget(capture->manager);
	forget(capture->shm);
	forget(capture->registry);
	wl_display_disconnect(capture->display);
	free(capture);
}

/* Frames */

static void create_buffer(struct capture *capture, struct layout layout) {
	int size = layout.stride_bytes * layout.height;
	int fd = memfd_create("capture", MFD_CLOEXEC);
	if (fd < 0) {
		return;
	}
	capture->pixels = ftruncate(fd, size) == 0
		? mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, fd, 0)
		: MAP_FAILED;
	if (capture->pixels != MAP_FAILED) {
		struct wl_shm_pool *pool = wl_shm_create_pool(capture->shm, fd, size);
		capture->buffer = wl_shm_pool_create_buffer(
			pool, 0, layout.width, layout.height, layout.stride_bytes, layout.format);
		capture->layout = layout;
		wl_shm_pool_destroy(pool);
	}
	close(fd);
}

/* Grey treats red and blue alike, so their order does not matter. */
static bool is_readable(uint32_t format) {
	return format == WL_SHM_FORMAT_XRGB8888 || format == WL_SHM_FORMAT_ARGB8888 ||
		format == WL_SHM_FORMAT_XBGR8888 || format == WL_SHM_FORMAT_ABGR8888;
}

static void handle_buffer(void *data, struct zwlr_screencopy_frame_v1 *frame, uint32_t format,
	uint32_t width, uint32_t height, uint32_t stride) {
	struct capture *capture = data;
	struct layout layout = {format, (int)width, (int)height, (int)stride};
	if (!capture->buffer && is_readable(format)) {
		create_buffer(capture, layout);
	}
	if (capture->buffer && memcmp(&layout, &capture->layout, sizeof layout) == 0) {
		zwlr_screencopy_frame_v1_copy(frame, capture->buffer);
	} else {
		capture->frame = FRAME_FAILED;
	}
}

/* wlroots no longer gives a frame upside down, which is all that these could say. */
static void ignore_flags(void *data, struct zwlr_screencopy_frame_v1 *frame, uint32_t flags) {
}

static void handle_ready(void *data, struct zwlr_screencopy_frame_v1 *frame, uint32_t seconds_high,
	uint32_t seconds_low, uint32_t nanoseconds) {
	struct capture *capture = data;
	capture->frame = FRAME_READY;
	capture->frame_us = ((uint64_t)seconds_high << 32 | seconds_low) * 1000000 + nanoseconds / 1000;
}

static void handle_failed(void *data, struct zwlr_screencopy_frame_v1 *frame) {
	((struct capture *)data)->frame = FRAME_FAILED;
}

/* Where an upright pixel is in the buffer, which lies as the panel does. */
static ptrdiff_t offset_bytes(const struct capture *capture, struct point upright_px) {
	const struct layout *layout = &capture->layout;
	int transform = capture->output->transform;
	struct size upright = transform % 2 ? (struct size){layout->height, layout->width}
										: (struct size){layout->width, layout->height};
	// A flip undoes itself, and a turn is undone by the rest of the circle.
	int undoing = transform >= WL_OUTPUT_TRANSFORM_FLIPPED ? transform : (4 - transform) % 4;
	struct point fraction = panel_upright(
		(struct point){(upright_px.x + 0.5) / upright.width, (upright_px.y + 0.5) / upright.height},
		undoing);
	return (ptrdiff_t)(fraction.y * layout->height) * layout->stride_bytes +
		(ptrdiff_t)(fraction.x * layout->width) * PIXEL_BYTES;
}

PIXEL_LOOP static struct image shrink_to_grey(
	const struct capture *capture, struct rect area_px, int shrink) {
	struct image image = image_create((int)area_px.width / shrink, (int)area_px.height / shrink);
	ptrdiff_t corner = offset_bytes(capture, (struct point){area_px.x, area_px.y});
	ptrdiff_t across = offset_bytes(capture, (struct point){area_px.x + 1, area_px.y}) - corner;
	ptrdiff_t down = offset_bytes(capture, (struct point){area_px.x, area_px.y + 1}) - corner;
	for (int y = 0; y < image.height; y++) {
		for (int x = 0; x < image.width; x++) {
			const uint8_t *block = capture->pixels + corner + (x * across + y * down) * shrink;
			int sum = 0;
			for (int row = 0; row < shrink; row++) {
				for (int column = 0; column < shrink; column++) {
					const uint8_t *pixel = block + row * down + column * across;
					sum += pixel[0] + 2 * pixel[1] + pixel[2];
				}
			}
			*image_at(&image, x, y) = (uint8_t)(sum / (4 * shrink * shrink));
		}
	}
	return image;
}

static bool holds(const struct capture *capture, struct rect area_px) {
	const struct layout *layout = &capture->layout;
	bool is_turned = capture->output->transform % 2;
	return area_px.x + area_px.width <= (is_turned ? layout->height : layout->width) &&
		area_px.y + area_px.height <= (is_turned ? layout->width : layout->height);
}

struct image capture_take(
	struct capture *capture, struct rect area_px, int shrink, uint64_t *time_us) {
	static const struct zwlr_screencopy_frame_v1_listener listener = {
		handle_buffer, ignore_flags, handle_ready, handle_failed};
	struct zwlr_screencopy_frame_v1 *frame =
		zwlr_screencopy_manager_v1_capture_output(capture->manager, false, capture->output->wl);
	zwlr_screencopy_frame_v1_add_listener(frame, &listener, capture);
	for (capture->frame = FRAME_AWAITED; capture->frame == FRAME_AWAITED;) {
		if (wl_display_dispatch(capture->display) < 0) {
			capture->frame = FRAME_FAILED;
		}
	}
	zwlr_screencopy_frame_v1_destroy(frame);
	*time_us = capture->frame_us;
	return capture->frame == FRAME_READY && holds(capture, area_px)
		? shrink_to_grey(capture, area_px, shrink)
		: (struct image){0};
}
