/* wlroots shares neither its connection nor its window, so a second one finds it by its title. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <wlr/backend/x11.h>
#include <xcb/screensaver.h>
#include <xcb/xcb.h>

#include "compositor/output/nested.h"
#include "util/log.h"
#include "util/memory.h"
#include "util/x11.h"

// Window managers wrap a window in a frame or two, and some add a virtual root.
enum { SEARCH_DEPTH = 4 };

struct x11_host {
	struct nested nested;
	struct wlr_output *output;
	xcb_connection_t *connection;
	struct wl_event_source *source;
	struct hooks until_found;
	xcb_window_t window; // ours, once it has been found
	xcb_atom_t title_atom, utf8_atom;
	char title[32];
	bool fullscreen, stays_awake;
};

static bool has_title(const struct x11_host *host, xcb_window_t window) {
	xcb_get_property_reply_t *reply = x11_property(host->connection, window, host->title_atom);
	bool matches = reply && (size_t)xcb_get_property_value_length(reply) == strlen(host->title) &&
		memcmp(xcb_get_property_value(reply), host->title, strlen(host->title)) == 0;
	free(reply);
	return matches;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by the depth
static xcb_window_t find_window(const struct x11_host *host, xcb_window_t parent, int depth) {
	xcb_query_tree_reply_t *tree =
		xcb_query_tree_reply(host->connection, xcb_query_tree(host->connection, parent), NULL);
	xcb_window_t found = XCB_WINDOW_NONE;
	// From the top, where a new window is.
	for (int i = tree ? xcb_query_tree_children_length(tree) - 1 : -1; i >= 0 && !found; i--) {
		xcb_window_t child = xcb_query_tree_children(tree)[i];
		if (has_title(host, child)) {
			found = child;
		} else if (depth > 1) {
			found = find_window(host, child, depth - 1);
		}
	}
	free(tree);
	return found;
}

static xcb_window_t root_of(const struct x11_host *host) {
	return xcb_setup_roots_iterator(xcb_get_setup(host->connection)).data->root;
}

static void ask_manager(
	struct x11_host *host, const char *request, uint32_t first, uint32_t second) {
	const xcb_client_message_event_t message = {.response_type = XCB_CLIENT_MESSAGE,
		.format = 32,
		.window = host->window,
		.type = x11_atom(host->connection, request),
		.data.data32 = {first, second}};
	xcb_send_event(host->connection, false, root_of(host),
		XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT | XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY,
		(const char *)&message);
	xcb_flush(host->connection);
}

static void toggle_fullscreen(struct nested *nested) {
	struct x11_host *host = wl_container_of(nested, host, nested);
	enum { TOGGLE_STATE = 2 };
	if (host->window) {
		ask_manager(host, "_NET_WM_STATE", TOGGLE_STATE,
			x11_atom(host->connection, "_NET_WM_STATE_FULLSCREEN"));
	}
}

static void minimise(struct nested *nested) {
	struct x11_host *host = wl_container_of(nested, host, nested);
	enum { ICONIC_STATE = 3 };
	if (host->window) {
		ask_manager(host, "WM_CHANGE_STATE", ICONIC_STATE, 0);
	}
}

static void label(struct nested *nested, const struct window_label *wanted) {
	struct x11_host *host = wl_container_of(nested, host, nested);
	xcb_connection_t *connection = host->connection;
	if (!host->window) {
		return;
	}
	char names[2 * LABEL_MAX_BYTES]; // the instance and the class, each with its NUL
	size_t size = (size_t)(stpcpy(stpcpy(names, wanted->app_id) + 1, wanted->app_id) + 1 - names);
	xcb_change_property(connection, XCB_PROP_MODE_REPLACE, host->window, XCB_ATOM_WM_CLASS,
		XCB_ATOM_STRING, 8, (uint32_t)size, names);
	xcb_change_property(connection, XCB_PROP_MODE_REPLACE, host->window, host->title_atom,
		host->utf8_atom, 8, (uint32_t)strlen(wanted->title), wanted->title);
	if (host->stays_awake != wanted->stays_awake &&
		xcb_get_extension_data(connection, &xcb_screensaver_id)->present) {
		xcb_screensaver_suspend(connection, wanted->stays_awake);
		host->stays_awake = wanted->stays_awake;
	}
	xcb_flush(connection);
}

/* By the first frame the server has seen the title. */
static void handle_output_frame(void *owner, void *data) {
	struct x11_host *host = owner;
	host->window = find_window(host, root_of(host), SEARCH_DEPTH);
	if (host->window) {
		const uint32_t mask = XCB_EVENT_MASK_FOCUS_CHANGE | XCB_EVENT_MASK_ENTER_WINDOW |
			XCB_EVENT_MASK_STRUCTURE_NOTIFY;
		xcb_change_window_attributes(host->connection, host->window, XCB_CW_EVENT_MASK, &mask);
		if (host->fullscreen) {
			toggle_fullscreen(&host->nested);
		}
		xcb_flush(host->connection);
		hooks_clear(&host->until_found);
		host->nested.is_labelled = false;
		platform_note_change(host->nested.platform);
	}
}

/* Focus that followed the pointer also goes out when it is given to the window under it. */
static bool stays_in_window(const struct x11_host *host, const xcb_focus_out_event_t *event) {
	if (event->detail != XCB_NOTIFY_DETAIL_POINTER) {
		return event->detail == XCB_NOTIFY_DETAIL_INFERIOR;
	}
	xcb_get_input_focus_reply_t *reply =
		xcb_get_input_focus_reply(host->connection, xcb_get_input_focus(host->connection), NULL);
	bool given = reply && reply->focus == event->event;
	free(reply);
	return given;
}

/* Later motion comes on wlroots' connection, and may have been read first. */
static void note_entry(struct nested *nested, const xcb_enter_notify_event_t *event) {
	if (!nested->moved_ms || (int32_t)(event->time - nested->moved_ms) > 0) {
		nested->entry_px = (struct point){event->event_x, event->event_y};
		nested->rests_at_entry = true;
	}
}

static int handle_readable(int fd, uint32_t mask, void *data) {
	struct x11_host *host = data;
	for (xcb_generic_event_t *event; (event = xcb_poll_for_event(host->connection)); free(event)) {
		int type = x11_event_type(event);
		if (type == XCB_FOCUS_IN) {
			nested_set_focus(&host->nested, true);
		} else if (type == XCB_FOCUS_OUT && !stays_in_window(host, (const void *)event)) {
			nested_set_focus(&host->nested, false);
		} else if (type == XCB_MAP_NOTIFY || type == XCB_UNMAP_NOTIFY) {
			nested_set_hidden(&host->nested, host->output, type == XCB_UNMAP_NOTIFY);
		} else if (type == XCB_ENTER_NOTIFY) {
			note_entry(&host->nested, (const void *)event);
		}
	}
	return 0;
}

static void destroy(struct nested *nested) {
	struct x11_host *host = wl_container_of(nested, host, nested);
	hooks_clear(&host->until_found);
	if (host->source) {
		wl_event_source_remove(host->source);
	}
	xcb_disconnect(host->connection);
	free(host);
}

struct nested *nested_x11_create(
	struct platform *platform, struct wlr_output *output, bool fullscreen) {
	struct x11_host *host = allocate(sizeof *host);
	*host = (struct x11_host){.nested = {.platform = platform,
								  .label = label,
								  .toggle_fullscreen = toggle_fullscreen,
								  .minimise = minimise,
								  .destroy = destroy,
								  .scale = 1,
								  .loses_key_releases = true},
		.output = output,
		.fullscreen = fullscreen,
		.connection = xcb_connect(NULL, NULL)};
	snprintf(host->title, sizeof host->title, "tapbooth (%d)", getpid());
	wlr_x11_output_set_title(output, host->title);
	if (xcb_connection_has_error(host->connection)) {
		say("cannot watch the X11 host's focus");
		return &host->nested;
	}
	host->title_atom = x11_atom(host->connection, "_NET_WM_NAME");
	host->utf8_atom = x11_atom(host->connection, "UTF8_STRING");
	host->source = wl_event_loop_add_fd(platform->loop, xcb_get_file_descriptor(host->connection),
		WL_EVENT_READABLE, handle_readable, host);
	hooks_add(&host->until_found, &output->events.frame, handle_output_frame, host);
	return &host->nested;
}
