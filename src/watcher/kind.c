#include "watcher/kind.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "watcher/fit/calibrate.h"
#include "watcher/watch/watch.h"

enum { DRAG_MS = 10000, OFFER_MS = 20000, IMAGE_SIDE_PX = 430, LEAST_CURSOR_PIXELS = 3 };

static const double REACH_SHARE = 0.04;        // of the picture's width: a cursor's size
static const double MOST_CHANGED_SHARE = 0.25; // of the picture; more is a view that turns

struct snapshot {
	struct image image;
	struct point pointer; // in fractions of the picture
};

static struct snapshot take_snapshot(struct link *commands) {
	json_object *status = link_ask(commands, "status");
	const json_object *pointer = json_object_object_get(status, "pointer");
	const json_object *game = json_object_object_get(status, "game");
	struct snapshot snapshot = {take_thumbnail(commands, IMAGE_SIDE_PX, &(struct moment){0}),
		{get_number(pointer, "x") / get_number(game, "width"),
			get_number(pointer, "y") / get_number(game, "height")}};
	json_object_put(status);
	return snapshot;
}

/* A drag that was too short to tell counts as followed. */
static bool cursor_has_followed(const struct snapshot *before, const struct snapshot *after) {
	int width = after->image.width;
	int height = after->image.height;
	if (!after->image.grey || !image_same_size(&before->image, &after->image) ||
		point_distance(before->pointer, after->pointer) < 2 * REACH_SHARE) {
		return true;
	}
	struct point pointer_px = {after->pointer.x * width, after->pointer.y * height};
	int changed_count = 0;
	int near_count = 0;
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			if (image_differs(&before->image, &after->image, x, y)) {
				changed_count++;
				near_count +=
					point_distance((struct point){x, y}, pointer_px) < REACH_SHARE * width;
			}
		}
	}
	return near_count >= LEAST_CURSOR_PIXELS && changed_count < MOST_CHANGED_SHARE * width * height;
}

static bool watch_drag(struct link *commands) {
	struct snapshot before = take_snapshot(commands);
	link_send(commands, "wait idle %d", DRAG_MS);
	json_object *reply = link_receive(commands, NEVER);
	link_do(commands, "sleep 200"); // for the game to draw
	struct snapshot after = take_snapshot(commands);
	bool is_lacking = get_flag(reply, "ok") && !cursor_has_followed(&before, &after);
	json_object_put(reply);
	image_free(&before.image);
	image_free(&after.image);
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
