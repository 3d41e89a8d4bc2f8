#include "ipc/hints.h"

#include <stdlib.h>

#include "tapbooth-hints-v1-protocol.h"
#include "util/clock.h"

/* Behind every object of the extension. */
struct hint {
	struct hints_global *global;
	struct wl_list link;
	union {
		enum hold hold;
		enum mode mode;
		struct rect region_game_px;
	};
};

static void apply(struct hints_global *global) {
	struct hints hints = {.has_mode = !wl_list_empty(&global->modes)};
	struct hint *hint;
	if (hints.has_mode) {
		hint = wl_container_of(global->modes.next, hint, link);
		hints.mode = hint->mode;
	}
	wl_list_for_each (hint, &global->regions, link) {
		if (hints.region_count == HINTED_REGIONS_MAX) {
			break;
		}
		hints.regions_game_px[hints.region_count++] = hint->region_game_px;
	}
	filter_set_hints(global->filter, &hints, clock_now_us());
}

static void set_hold(const struct hint *hint, bool take) {
	filter_hold(hint->global->filter, hint->hold, take, clock_now_us());
}

static void handle_hold_gone(struct wl_resource *resource) {
	struct hint *hint = wl_resource_get_user_data(resource);
	set_hold(hint, false);
	free(hint);
}

static void handle_listed_hint_gone(struct wl_resource *resource) {
	struct hint *hint = wl_resource_get_user_data(resource);
	wl_list_remove(&hint->link);
	apply(hint->global);
	free(hint);
}

struct hint_type {
	const struct wl_interface *interface;
	const void *requests;
	wl_resource_destroy_func_t handle_gone;
};

/* Returns NULL, having told the client, when out of memory. */
static struct hint *hint_create(struct hints_global *global, struct wl_client *client,
	const struct hint_type *type, int version, uint32_t id) {
	struct hint *hint = calloc(1, sizeof(*hint));
	struct wl_resource *resource =
		hint ? wl_resource_create(client, type->interface, version, id) : NULL;
	if (!resource) {
		free(hint);
		wl_client_post_no_memory(client);
		return NULL;
	}
	hint->global = global;
	wl_list_init(&hint->link);
	wl_resource_set_implementation(resource, type->requests, hint, type->handle_gone);
	return hint;
}

static struct hint *child_create(
	struct wl_resource *parent, const struct hint_type *type, uint32_t id) {
	const struct hint *hint = wl_resource_get_user_data(parent);
	return hint_create(
		hint->global, wl_resource_get_client(parent), type, wl_resource_get_version(parent), id);
}

static void handle_destroy(struct wl_client *client, struct wl_resource *resource) {
	wl_resource_destroy(resource);
}

static void take_hold(struct wl_resource *parent, uint32_t id, enum hold hold) {
	static const struct tapbooth_hold_v1_interface requests = {.destroy = handle_destroy};
	static const struct hint_type type = {&tapbooth_hold_v1_interface, &requests, handle_hold_gone};
	struct hint *hint = child_create(parent, &type, id);
	if (hint) {
		hint->hold = hold;
		set_hold(hint, true);
	}
}

static void handle_hold_cursor(
	struct wl_client *client, struct wl_resource *resource, uint32_t id) {
	take_hold(resource, id, HOLD_CURSOR);
}

static void handle_hold_edge_scroll(
	struct wl_client *client, struct wl_resource *resource, uint32_t id) {
	take_hold(resource, id, HOLD_EDGE_SCROLL);
}

static void handle_exempt_region(struct wl_client *client, struct wl_resource *resource,
	uint32_t id, int32_t x, int32_t y, int32_t width, int32_t height) {
	static const struct tapbooth_region_v1_interface requests = {.destroy = handle_destroy};
	static const struct hint_type type = {
		&tapbooth_region_v1_interface, &requests, handle_listed_hint_gone};
	if (width <= 0 || height <= 0) {
		wl_resource_post_error(resource, TAPBOOTH_HINTS_V1_ERROR_INVALID_SIZE,
			"a region of %dx%d is empty", width, height);
		return;
	}
	struct hint *hint = child_create(resource, &type, id);
	if (hint) {
		hint->region_game_px = (struct rect){x, y, width, height};
		wl_list_insert(hint->global->regions.prev, &hint->link);
		apply(hint->global);
	}
}

static void handle_set_mode(struct wl_client *client, struct wl_resource *resource, uint32_t mode) {
	static const enum mode modes[] = {
		[TAPBOOTH_HINTS_V1_MODE_POINT] = MODE_POINT,
		[TAPBOOTH_HINTS_V1_MODE_DIRECT] = MODE_DIRECT,
		[TAPBOOTH_HINTS_V1_MODE_HOVER] = MODE_HOVER,
		[TAPBOOTH_HINTS_V1_MODE_TRACKPAD] = MODE_TRACKPAD,
		[TAPBOOTH_HINTS_V1_MODE_LOOK] = MODE_LOOK,
	};
	if (mode >= sizeof(modes) / sizeof(modes[0])) {
		wl_resource_post_error(
			resource, TAPBOOTH_HINTS_V1_ERROR_INVALID_MODE, "there is no mode %u", mode);
		return;
	}
	struct hint *hint = wl_resource_get_user_data(resource);
	wl_list_remove(&hint->link);
	wl_list_init(&hint->link);
	if (mode != TAPBOOTH_HINTS_V1_MODE_PROFILE) {
		hint->mode = modes[mode];
		wl_list_insert(&hint->global->modes, &hint->link);
	}
	apply(hint->global);
}

static void handle_bind(struct wl_client *client, void *data, uint32_t version, uint32_t id) {
	static const struct tapbooth_hints_v1_interface requests = {
		.destroy = handle_destroy,
		.hold_cursor = handle_hold_cursor,
		.hold_edge_scroll = handle_hold_edge_scroll,
		.exempt_region = handle_exempt_region,
		.set_mode = handle_set_mode,
	};
	static const struct hint_type type = {
		&tapbooth_hints_v1_interface, &requests, handle_listed_hint_gone};
	hint_create(data, client, &type, (int)version, id);
}

void hints_init(struct hints_global *global, struct wl_display *display, struct filter *filter) {
	global->filter = filter;
	wl_list_init(&global->regions);
	wl_list_init(&global->modes);
	wl_global_create(display, &tapbooth_hints_v1_interface, 1, global, handle_bind);
}
