/* The native probe's windows and their pictures. */
#include <sys/mman.h>
#include <unistd.h>

#include "wayland.h"

struct window {
	const char *name;
	const struct patch *patch; // NULL for the main window, which shows the quarters
	struct wl_surface *surface;
	struct xdg_surface *xdg;
	struct xdg_toplevel *toplevel;
	struct xdg_popup *popup;
	struct wl_buffer *buffer;
};

static struct window main_window = {.name = "main"};
static struct window popup = {.name = "popup", .patch = &popup_patch};
static struct window dialog = {.name = "dialog", .patch = &dialog_patch};
static struct window subsurface = {.name = "subsurface"};
static struct window_options options;
static struct area asked = {.width = 640, .height = 480}, painted;

struct wl_buffer *buffer_create(int width, int height, uint32_t **pixels) {
	int stride = width * 4, size = stride * height;
	int fd = memfd_create("picture", MFD_CLOEXEC);
	if (fd < 0 || ftruncate(fd, size) != 0) {
		die("cannot allocate a picture");
	}
	*pixels = mmap(NULL, (size_t)size, PROT_WRITE, MAP_SHARED, fd, 0);
	struct wl_shm_pool *pool = wl_shm_create_pool(globals.shm, fd, size);
	struct wl_buffer *buffer =
		wl_shm_pool_create_buffer(pool, 0, width, height, stride, WL_SHM_FORMAT_XRGB8888);
	wl_shm_pool_destroy(pool);
	close(fd);
	return buffer;
}

static struct wl_buffer *paint(int width, int height, const struct patch *patches, int count) {
	uint32_t *pixels;
	struct wl_buffer *buffer = buffer_create(width, height, &pixels);
	for (int i = 0; i < count; i++) {
		struct area area = patches[i].area;
		for (int y = area.y; y < area.y + area.height; y++) {
			for (int x = area.x; x < area.x + area.width; x++) {
				pixels[y * width + x] = patches[i].argb;
			}
		}
	}
	munmap(pixels, (size_t)width * (size_t)height * sizeof *pixels);
	return buffer;
}

struct wl_buffer *paint_patch(struct patch patch) {
	patch.area.x = patch.area.y = 0;
	return paint(patch.area.width, patch.area.height, &patch, 1);
}

static struct wl_buffer *paint_quarters(void) {
	painted = system_window();
	struct patch quarters[QUARTER_COUNT];
	for (int i = 0; i < QUARTER_COUNT; i++) {
		quarters[i] = picture_quarter(i, painted.width, painted.height);
	}
	report_size(painted.width, painted.height);
	return paint(painted.width, painted.height, quarters, QUARTER_COUNT);
}

static void handle_first_frame_done(void *data, struct wl_callback *callback, uint32_t time_ms) {
	const struct window *window = data;
	wl_callback_destroy(callback);
	report_shown(window->name);
}

static void repaint(struct window *window) {
	static const struct wl_callback_listener listener = {handle_first_frame_done};
	struct wl_buffer *old = window->buffer;
	window->buffer = window->patch ? paint_patch(*window->patch) : paint_quarters();
	if (!old) {
		wl_callback_add_listener(wl_surface_frame(window->surface), &listener, window);
		log_event("first-frame window=%s", window->name);
	}
	wl_surface_attach(window->surface, window->buffer, 0, 0);
	wl_surface_damage_buffer(window->surface, 0, 0, INT32_MAX, INT32_MAX);
	wl_surface_commit(window->surface);
	if (old) {
		wl_buffer_destroy(old);
	}
}

static void handle_xdg_configure(void *data, struct xdg_surface *xdg, uint32_t serial) {
	struct window *window = data;
	struct area size = system_window();
	xdg_surface_ack_configure(xdg, serial);
	if (!window->buffer || size.width != painted.width || size.height != painted.height) {
		repaint(window);
	} else {
		wl_surface_commit(window->surface);
	}
}

static void handle_toplevel_configure(void *data, struct xdg_toplevel *toplevel, int32_t width,
	int32_t height, struct wl_array *states) {
	if (data == &main_window && width > 0 && height > 0) {
		asked = (struct area){.width = width, .height = height};
	}
}

static void handle_toplevel_close(void *data, struct xdg_toplevel *toplevel) {
	log_event("close");
}

static void open_surface(struct window *window) {
	static const struct xdg_surface_listener listener = {handle_xdg_configure};
	window->surface = wl_compositor_create_surface(globals.compositor);
	wl_surface_set_user_data(window->surface, window);
	window->xdg = xdg_wm_base_get_xdg_surface(globals.shell, window->surface);
	xdg_surface_add_listener(window->xdg, &listener, window);
}

static void open_toplevel(struct window *window, const char *title) {
	static const struct xdg_toplevel_listener listener = {
		.configure = handle_toplevel_configure, .close = handle_toplevel_close};
	open_surface(window);
	window->toplevel = xdg_surface_get_toplevel(window->xdg);
	xdg_toplevel_add_listener(window->toplevel, &listener, window);
	xdg_toplevel_set_title(window->toplevel, title);
	xdg_toplevel_set_app_id(window->toplevel, "Probe");
}

static void close_window(struct window *window) {
	if (!window->surface) {
		return;
	}
	if (window->popup) {
		xdg_popup_destroy(window->popup);
	} else {
		xdg_toplevel_destroy(window->toplevel);
	}
	xdg_surface_destroy(window->xdg);
	wl_surface_destroy(window->surface);
	if (window->buffer) {
		wl_buffer_destroy(window->buffer);
	}
	*window = (struct window){.name = window->name, .patch = window->patch};
}

void window_set_options(const struct window_options *wanted) {
	options = *wanted;
}

struct wl_surface *window_main_surface(void) {
	return main_window.surface;
}

const char *window_name(struct wl_surface *surface) {
	const struct window *window = surface ? wl_surface_get_user_data(surface) : NULL;
	return window ? window->name : "gone";
}

struct area system_window(void) {
	bool is_fixed = options.width_px && !options.reopens;
	return is_fixed ? (struct area){0, 0, options.width_px, options.height_px} : asked;
}

void system_draw(void) {
	const struct window *drawn = subsurface.surface ? &subsurface : &main_window;
	if (drawn->buffer) {
		wl_surface_attach(drawn->surface, drawn->buffer, 0, 0);
		wl_surface_damage_buffer(drawn->surface, 0, 0, 1, 1);
		wl_surface_commit(drawn->surface);
	}
}

/* From now on it draws only in a subsurface: beneath the window, or with 1 above its corner. */
void run_subsurface(const double *numbers) {
	bool above = numbers[0] != 0;
	subsurface.surface = wl_compositor_create_surface(globals.compositor);
	subsurface.buffer = paint_patch(above ? popup_patch : (struct patch){.area = system_window()});
	wl_surface_set_user_data(subsurface.surface, &subsurface);
	struct wl_subsurface *role = wl_subcompositor_get_subsurface(
		globals.subcompositor, subsurface.surface, main_window.surface);
	wl_subsurface_set_desync(role);
	if (!above) {
		wl_subsurface_place_below(role, main_window.surface);
	}
	system_draw();
	wl_surface_commit(main_window.surface);
}

static void handle_activation_token(
	void *data, struct xdg_activation_token_v1 *request, const char *token) {
	xdg_activation_v1_activate(globals.activation, token, main_window.surface);
	xdg_activation_token_v1_destroy(request);
}

void run_activate(const double *numbers) {
	static const struct xdg_activation_token_v1_listener listener = {handle_activation_token};
	if (!globals.activation) {
		die("the compositor offers no activation");
	}
	struct xdg_activation_token_v1 *request =
		xdg_activation_v1_get_activation_token(globals.activation);
	xdg_activation_token_v1_add_listener(request, &listener, NULL);
	xdg_activation_token_v1_commit(request);
	system_sync();
}

void run_show(const double *numbers) {
	if (options.reopens) {
		asked = (struct area){0, 0, options.width_px, options.height_px};
	}
	open_toplevel(&main_window, options.title);
	wl_surface_commit(main_window.surface);
}

void run_hide(const double *numbers) {
	run_dismiss(NULL);
	close_window(&main_window);
}

void run_resize(const double *numbers) {
	options.width_px = (int)numbers[0];
	options.height_px = (int)numbers[1];
	repaint(&main_window);
}

static void open_popup(struct window *window) {
	struct area area = popup_patch.area;
	struct xdg_positioner *positioner = xdg_wm_base_create_positioner(globals.shell);
	xdg_positioner_set_size(positioner, area.width, area.height);
	xdg_positioner_set_anchor_rect(positioner, area.x, area.y, area.width, area.height);
	open_surface(window);
	window->popup = xdg_surface_get_popup(window->xdg, main_window.xdg, positioner);
	xdg_positioner_destroy(positioner);
	wl_surface_commit(window->surface);
}

void run_popup(const double *numbers) {
	open_popup(&popup);
}

/* They stay until the probe ends. */
void run_popups(const double *numbers) {
	static struct window crowd[1000];
	for (int i = 0; i < (int)numbers[0] && i < 1000; i++) {
		crowd[i] = (struct window){.name = "crowd", .patch = &popup_patch};
		open_popup(&crowd[i]);
		system_sync();
	}
}

void run_dialog(const double *numbers) {
	open_toplevel(&dialog, "dialog");
	xdg_toplevel_set_parent(dialog.toplevel, main_window.toplevel);
	wl_surface_commit(dialog.surface);
}

void run_dismiss(const double *numbers) {
	close_window(&popup);
	close_window(&dialog);
}
