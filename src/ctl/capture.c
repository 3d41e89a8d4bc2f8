#include "ctl/capture.h"

#include <pixman.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ipc/wire/command.h"
#include "screencopy-client-protocol.h"

// Those that renderers read pictures back in. NVIDIA's driver uses the 24-bit one.
static const struct {
	uint32_t wayland;
	pixman_format_code_t pixman;
} FORMATS[] = {
	{WL_SHM_FORMAT_XRGB8888, PIXMAN_x8r8g8b8},
	{WL_SHM_FORMAT_ARGB8888, PIXMAN_x8r8g8b8},
	{WL_SHM_FORMAT_XBGR8888, PIXMAN_x8b8g8r8},
	{WL_SHM_FORMAT_ABGR8888, PIXMAN_x8b8g8r8},
	{WL_SHM_FORMAT_BGR888, PIXMAN_b8g8r8},
	{WL_SHM_FORMAT_RGB565, PIXMAN_r5g6b5},
	{WL_SHM_FORMAT_XRGB2101010, PIXMAN_x2r10g10b10},
	{WL_SHM_FORMAT_XBGR2101010, PIXMAN_x2b10g10r10},
};

struct capture {
	struct wl_display *display;
	struct wl_shm *shm;
	struct wl_output *output;
	struct zwlr_screencopy_manager_v1 *manager;
	int transform;
	uint32_t format;
	int width, height, stride_bytes; // of the output, as it lies before it is turned
	enum { FRAME_ASKED, FRAME_DESCRIBED, FRAME_READY, FRAME_FAILED } state;
};

static int dispatch(const void *owner, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct capture *capture = (struct capture *)owner;
	if (strcmp(message->name, "geometry") == 0) {
		capture->transform = arguments[7].i;
	} else if (strcmp(message->name, "buffer") == 0) {
		capture->format = arguments[0].u;
		capture->width = arguments[1].i;
		capture->height = arguments[2].i;
		capture->stride_bytes = arguments[3].i;
		capture->state = FRAME_DESCRIBED;
	} else if (strcmp(message->name, "ready") == 0) {
		capture->state = FRAME_READY;
	} else if (strcmp(message->name, "failed") == 0) {
		capture->state = FRAME_FAILED;
	}
	return 0;
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	struct capture *capture = data;
	if (strcmp(interface, wl_shm_interface.name) == 0) {
		capture->shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
	} else if (strcmp(interface, zwlr_screencopy_manager_v1_interface.name) == 0) {
		capture->manager =
			wl_registry_bind(registry, name, &zwlr_screencopy_manager_v1_interface, 1);
	} else if (strcmp(interface, wl_output_interface.name) == 0 && !capture->output) {
		capture->output = wl_registry_bind(registry, name, &wl_output_interface, 1);
		wl_proxy_add_dispatcher((struct wl_proxy *)capture->output, dispatch, capture, NULL);
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

/* A hidden window draws no frame, and so would never answer. */
static void await_change(struct capture *capture) {
	struct pollfd display = {.fd = wl_display_get_fd(capture->display), .events = POLLIN};
	for (unsigned state = capture->state; capture->state == state;) {
		if (wl_display_flush(capture->display) < 0 || poll(&display, 1, WAIT_DEFAULT_MS) != 1 ||
			wl_display_dispatch(capture->display) < 0) {
			capture->state = FRAME_FAILED;
		}
	}
}

/* From the upright picture's pixels to the output's. */
static pixman_transform_t turning(const struct capture *capture) {
	struct point origin = transform_from_upright((struct point){0, 0}, capture->transform);
	struct point across =
		point_sub(transform_from_upright((struct point){1, 0}, capture->transform), origin);
	struct point down =
		point_sub(transform_from_upright((struct point){0, 1}, capture->transform), origin);
	pixman_transform_t transform;
	pixman_transform_from_pixman_f_transform(&transform,
		&(struct pixman_f_transform){{{across.x, down.x, origin.x * capture->width},
			{across.y, down.y, origin.y * capture->height}, {0, 0, 1}}});
	return transform;
}

/* The compositor leaves no gap between rows, so they are moved apart for pixman. */
static void pad_rows(const struct capture *capture, uint8_t *pixels) {
	size_t packed_bytes = (size_t)capture->stride_bytes;
	size_t padded_bytes = (size_t)shot_padded_row_bytes(capture->stride_bytes);
	for (size_t y = (size_t)capture->height - 1; y > 0 && padded_bytes != packed_bytes; y--) {
		memmove(pixels + y * padded_bytes, pixels + y * packed_bytes, packed_bytes);
	}
}

static struct shot convert(const struct capture *capture, void *pixels) {
	for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
		if (FORMATS[i].wayland != capture->format) {
			continue;
		}
		struct shot shot = capture->transform % 2 ? shot_create(capture->height, capture->width)
												  : shot_create(capture->width, capture->height);
		pixman_image_t *from = pixman_image_create_bits(FORMATS[i].pixman, capture->width,
			capture->height, pixels, shot_padded_row_bytes(capture->stride_bytes));
		pixman_image_t *to = pixman_image_create_bits(
			PIXMAN_b8g8r8, shot.width, shot.height, (void *)shot.pixels, shot.stride_bytes);
		pixman_transform_t transform = turning(capture);
		pixman_image_set_transform(from, &transform);
		pixman_image_composite32(
			PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0, shot.width, shot.height);
		pixman_image_unref(from);
		pixman_image_unref(to);
		return shot;
	}
	return (struct shot){0};
}

static struct shot copy(struct capture *capture, struct zwlr_screencopy_frame_v1 *frame) {
	int size = shot_padded_row_bytes(capture->stride_bytes) * capture->height;
	int fd = memfd_create("screenshot", MFD_CLOEXEC);
	void *pixels = ftruncate(fd, size) == 0
		? mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
		: MAP_FAILED;
	struct shot shot = {0};
	if (pixels != MAP_FAILED) {
		struct wl_shm_pool *pool = wl_shm_create_pool(capture->shm, fd, size);
		struct wl_buffer *buffer = wl_shm_pool_create_buffer(
			pool, 0, capture->width, capture->height, capture->stride_bytes, capture->format);
		zwlr_screencopy_frame_v1_copy(frame, buffer);
		await_change(capture);
		if (capture->state == FRAME_READY) {
			pad_rows(capture, pixels);
			shot = convert(capture, pixels);
		}
		wl_buffer_destroy(buffer);
		wl_shm_pool_destroy(pool);
		munmap(pixels, (size_t)size);
	}
	close(fd);
	return shot;
}

struct shot capture_screen(const char *display_path, const char **failure) {
	static const struct wl_registry_listener listener = {handle_global, handle_global_remove};
	struct capture capture = {.display = wl_display_connect(display_path)};
	struct shot shot = {0};
	*failure = "cannot connect to tapbooth's display";
	if (!capture.display) {
		return shot;
	}
	struct wl_registry *registry = wl_display_get_registry(capture.display);
	wl_registry_add_listener(registry, &listener, &capture);
	wl_display_roundtrip(capture.display);
	*failure = "the screen is off or hidden";
	if (capture.shm && capture.manager && capture.output) {
		struct zwlr_screencopy_frame_v1 *frame =
			zwlr_screencopy_manager_v1_capture_output(capture.manager, true, capture.output);
		wl_proxy_add_dispatcher((struct wl_proxy *)frame, dispatch, &capture, NULL);
		await_change(&capture);
		if (capture.state == FRAME_DESCRIBED) {
			shot = copy(&capture, frame);
		}
		zwlr_screencopy_frame_v1_destroy(frame);
	}
	if (capture.state == FRAME_READY) {
		*failure = "the renderer's pixel format is not supported";
	}
	void *proxies[] = {capture.shm, capture.manager, capture.output, registry};
	for (size_t i = 0; i < sizeof proxies / sizeof *proxies; i++) {
		if (proxies[i]) {
			wl_proxy_destroy(proxies[i]);
		}
	}
	wl_display_disconnect(capture.display);
	return shot;
}
