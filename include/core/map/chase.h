/*
 * Keeps count of a pan: how far the fingers want the map, and what the game has been sent for it.
 * Once the watcher says how far the map has really gone, it runs the camera until the two agree.
 */
#pragma once

#include "core/base/steering.h"
#include "core/map/camera.h"

/* A zeroed chase with a camera is over. Distances are on the output. */
struct chase {
	struct camera *camera;
	enum chase_phase { CHASE_OVER, CHASE_HELD, CHASE_LIFTED } phase;
	uint32_t serial;
	enum pan_style style;
	struct point origin_px, fingers_px;
	struct point sent;    // milliseconds, pixels of the pointer or steps, signed as the fingers go
	struct point heading; // of the camera, as the game has been told
	uint64_t counted_us, lifted_us;
	bool has_news, was_busy;
	struct steering steering; // its serial is 0 until the watcher has spoken
	uint64_t least_until_us[2];
};

void chase_begin(struct chase *chase, struct point output_px, uint32_t serial);
/* `sent` is what this motion sends, if the style goes in steps of the map. */
void chase_follow(struct chase *chase, struct point output_px, struct point sent);
/* The game has been sent all the pointer's motion so far, which the pacer may hold back. */
void chase_note_dragged(struct chase *chase);
/* A lift leaves the map a moment to arrive. CHASE_OVER ends that too. */
void chase_end(struct chase *chase, enum chase_phase phase);

/* Ignores what is said of an earlier pan. */
void chase_steer(struct chase *chase, const struct steering *steering);
bool chase_is_steered(const struct chase *chase);
/* Before the camera advances: runs it, if steered. */
void chase_advance(struct chase *chase);
/* After that: notes the heading that the game has been told, and tells the watcher any news. */
void chase_report(struct chase *chase, struct point heading);
