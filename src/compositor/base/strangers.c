#include "compositor/base/strangers.h"

#include <linux/input.h>
#include <linux/major.h>
#include <stdio.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <wlr/backend/session.h>

#include "util/process.h"

static const char FOR_GAMES[] =
	" wl_compositor wl_subcompositor wl_shm wl_drm wl_seat wl_output wl_data_device_manager"
	" xdg_wm_base xdg_activation_v1 zxdg_output_manager_v1 zxdg_decoration_manager_v1"
	" org_kde_kwin_server_decoration_manager wp_viewporter wp_presentation"
	" wp_single_pixel_buffer_manager_v1 wp_cursor_shape_manager_v1 wp_linux_drm_syncobj_manager_v1"
	" zwp_linux_dmabuf_v1 zwp_pointer_constraints_v1 zwp_relative_pointer_manager_v1"
	" wp_fractional_scale_manager_v1 zwp_text_input_manager_v3"
	" zwp_idle_inhibit_manager_v1 zwp_primary_selection_device_manager_v1 tapbooth_hints_v1 ";

static void judge(struct wl_listener *listener, void *data) {
	struct platform *platform = wl_container_of(listener, platform, new_client);
	pid_t pid = 0;
	wl_client_get_credentials(data, &pid, NULL, NULL);
	wl_client_set_user_data(
		data, platform->is_public && process_is_sandboxed(pid) ? platform : NULL, NULL);
}

void strangers_init(struct platform *platform) {
	platform->new_client.notify = judge;
	wl_display_add_client_created_listener(platform->display, &platform->new_client);
}

bool strangers_may_bind(const struct wl_client *client, const struct wl_global *global) {
	char word[96];
	snprintf(word, sizeof word, " %s ", wl_global_get_interface(global)->name);
	return !wl_client_get_user_data((struct wl_client *)client) || strstr(FOR_GAMES, word);
}

void strangers_guard_devices(const struct platform *platform) {
	if (!platform->session) {
		return;
	}
	const struct wlr_device *device;
	wl_list_for_each (device, &platform->session->devices, link) {
		if (major(device->dev) == INPUT_MAJOR) {
			ioctl(device->fd, EVIOCGRAB, (long)platform->is_public);
		}
	}
}
