/* Joins the search and the estimator to the socket: gestures and pictures in, orders out. */
#pragma once

#include "watcher/watch/link.h"
#include "watcher/watch/search.h"

struct watch {
	struct link link;
	void (*overhear)(void *data, const json_object *event); // may be NULL
	void *data;
	bool never_enlarges; // the picture, in a pinch that the game does not answer

	json_object *status, *settings; // the replies to `status` and `get`, from watch_prepare()
	struct rect picture_px;
	struct units units;

	bool has_pair; // of fingers, that have not made a gesture yet
	bool has_new_gesture;
	struct chase_report gesture, next; // that is followed; and the latest, which may be newer
	uint32_t serial, next_serial;
	int attempt; // that the track is of
	struct track track;
	FILE *recording;
};

/* Takes the place of whoever watched, and subscribes to those further topics. */
void watch_open(struct watch *watch, const char *topics);
void watch_close(struct watch *watch);

/* Takes a picture to measure from, and reads the state and the settings. False with no window. */
bool watch_prepare(struct watch *watch);
const char *watch_setting(const struct watch *watch, const char *key);
const char *watch_layer(const struct watch *watch, const char *key);

/* Takes the new gesture through the search's methods, until the search is done. */
void watch_follow(struct watch *watch, struct search *search);
/* How the picture has moved at that place, since watch_prepare(). */
struct estimate watch_compare(struct watch *watch, struct point at_px);

/* The game's picture with that longer side. Empty on failure. */
struct image take_thumbnail(struct link *link, int side_px, struct moment *at);
