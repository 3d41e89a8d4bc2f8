/*
 * Keeps count of a gesture: how far the fingers want the map, and what the game has been sent for
 * it. Once the watcher says how far the map has really gone, it knows what is still owed, and runs
 * the camera until the two agree.
 */
#pragma once

#include "core/base/steering.h"
#include "core/map/camera.h"

/* A zeroed chase with a camera is over. */
struct chase {
	struct camera *camera;
	struct chase_report report;
	uint32_t serial;
	enum pan_style style;
	struct point fingers_px; // on the output
	struct point heading;    // of the camera, as the game has been told
	uint64_t counted_us;
	uint64_t window_us; // when the fingers lifted, or an attempt began after that
	bool has_news;
	enum { GOAL_NONE, GOAL_FIXED, GOAL_STEERED } goal;
	struct point fixed_goal;
	struct steering steering;
	uint64_t least_until_us[2];
	double last_push[2]; // its sign, if there has been one since the watcher last spoke
};

void chase_begin(
	struct chase *chase, enum chase_kind kind, struct point output_px, uint32_t serial);
/* Counts from nothing again, in that style, and with no goal. */
void chase_begin_attempt(struct chase *chase, enum pan_style style);
/* `sent` is what this motion sends, if the style goes in steps of the map. */
void chase_follow(struct chase *chase, struct point output_px, struct point sent);
/* The game has been sent all the pointer's motion so far, which the pacer may hold back. */
void chase_note_dragged(struct chase *chase);
/* A lift leaves the map a moment to arrive. CHASE_OVER ends that too. */
void chase_end(struct chase *chase, enum chase_phase phase);

/* Ignores what is said of an earlier pan. */
void chase_steer(struct chase *chase, const struct steering *steering);
bool chase_has_goal(const struct chase *chase);
/* What is still to be sent. */
struct point chase_owed(const struct chase *chase);
/* Before the camera advances: runs it towards the goal of a timed style. */
void chase_advance(struct chase *chase);
/* After that: notes the heading that the game has been told, and tells the watcher any news. */
void chase_report(struct chase *chase, struct point heading);
