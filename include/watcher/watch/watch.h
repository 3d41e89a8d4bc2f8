/* Follows the fingers by the socket's events and the map by its picture, and steers. */
#pragma once

#include "watcher/sight/growth.h"
#include "watcher/sight/helm.h"
#include "watcher/watch/capture.h"
#include "watcher/watch/link.h"

enum fingers { FINGERS_NONE, FINGERS_UNDECIDED, FINGERS_PAN, FINGERS_PINCH };

struct watch {
	struct link events;
	struct capture *capture;
	struct rect area_px; // the part of the output that shows the game
	struct point game_per_output;
	double rest_per_work; // how long it rests after each picture, to leave the game its frames

	// Sees every event first. Once it returns false, the watch ends.
	bool (*overhear)(void *data, const json_object *event);
	void *data;

	enum fingers fingers;
	bool has_new_pan; // that watch_pan() has not followed yet
	int notches;      // of pinches, and when the last was sent
	uint64_t notch_us;
	struct course course;
	struct trail trail;
};

/* Takes the place of whoever watched, and subscribes to those further topics. */
void watch_open(struct watch *watch, const char *topics);
/* Finds the game's picture from a reply to `status`. Returns false if it cannot be seen. */
bool watch_aim(struct watch *watch, const json_object *status);
void watch_close(struct watch *watch);

/* Takes in one event. Returns false if none came by then. */
bool watch_hear(struct watch *watch, uint64_t until_us);
/* Takes in all events until then. */
void watch_wait(struct watch *watch, uint64_t until_us);
/* Takes the picture that the next pan or pinch is measured from. Returns false on failure. */
bool watch_begin(struct watch *watch);
/* Looks on while nothing is sent, until the weather is known. Returns whether the map stands. */
bool watch_weather(struct watch *watch);
/* Waits for the pan by edges to be taken over by the style that has just been tried. */
void watch_await_handover(struct watch *watch);
/* Follows the new pan until the map has stood for that long, or the next gesture begins. */
struct reading watch_pan(struct watch *watch, struct helm *helm, double quiet_s);
/* Follows the pinch until its zoom is over. `notches` is the count at watch_begin(). */
struct growth watch_pinch(struct watch *watch, int notches);
