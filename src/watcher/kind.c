#include "watcher/kind.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/memory.h"
#include "watcher/fit/misses.h"
#include "watcher/watch/watch.h"

enum { DRAG_MS = 10000, OFFER_MS = 20000, LEAST_DIFFERENCE = 20, LEAST_CURSOR_PIXELS = 3 };

static const double REACH_SHARE = 0.04;        // of the picture's width: a cursor's size
static const double MOST_CHANGED_SHARE = 0.25; // of the picture; more is a view that turns

struct view {
	struct image image;
	struct point pointer; // in fractions of the picture
};

static struct view take_view(struct watch *watch, struct link *commands) {
	struct view view = {0};
	link_send(commands, "status");
	json_object *status = link_receive(commands, NEVER);
	if (watch_aim(watch, status)) {
		const json_object *pointer = json_object_object_get(status, "pointer");
		const json_object *game = json_object_object_get(status, "game");
		uint64_t time_us = 0;
		view.pointer = (struct point){get_number(pointer, "x") / get_number(game, "width"),
			get_number(pointer, "y") / get_number(game, "height")};
		view.image = capture_take(watch->capture, watch->area_px, watch->trail.shrink, &time_us);
	}
	json_object_put(status);
	return view;
}

/* A drag that was too short to tell counts as followed. */
static bool cursor_has_followed(const struct view *before, const struct view *after) {
	int width = after->image.width;
	int height = after->image.height;
	if (!after->image.grey || before->image.width != width || before->image.height != height ||
		point_distance(before->pointer, after->pointer) < 2 * REACH_SHARE) {
		return true;
	}
	struct point pointer_px = {after->pointer.x * width, after->pointer.y * height};
	int changed_count = 0;
	int near_count = 0;
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			if (abs(*image_at(&before->image, x, y) - *image_at(&after->image, x, y)) >
				LEAST_DIFFERENCE) {
				changed_count++;
				near_count +=
					point_distance((struct point){x, y}, pointer_px) < REACH_SHARE * width;
			}
		}
	}
	return near_count >= LEAST_CURSOR_PIXELS && changed_count < MOST_CHANGED_SHARE * width * height;
}

static bool watch_drag(struct link *commands) {
	struct watch *watch = allocate(sizeof *watch);
	watch->events.fd = -1;
	struct view before = take_view(watch, commands);
	link_send(commands, "wait idle %d", DRAG_MS);
	json_object *reply = link_receive(commands, NEVER);
	link_do(commands, "sleep 200"); // for the game to draw
	struct view after = take_view(watch, commands);
	bool is_lacking = get_flag(reply, "ok") && !cursor_has_followed(&before, &after);
	json_object_put(reply);
	image_free(&before.image);
	image_free(&after.image);
	watch_close(watch);
	free(watch);
	return is_lacking;
}

int suggest_kind(void) {
	struct link commands = link_open();
	json_object *reply = NULL;
	if (watch_drag(&commands)) {
		link_send(&commands, "ask kind");
		reply = link_receive(&commands, clock_now_us() + ms_to_us(OFFER_MS));
	}
	const char *answer = get_text(reply, "answer");
	bool misses = strcmp(answer, "cursor") == 0;
	if (strcmp(answer, "never") == 0) {
		link_do(&commands, "learn fit.offer=false");
	}
	json_object_put(reply);
	link_close(&commands);
	return misses ? fit_missing_cursor() : EXIT_SUCCESS;
}
