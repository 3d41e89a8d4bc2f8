/* How two fingers lie, and what a change in that amounts to. */
#pragma once

#include "core/base/context.h"

struct pose {
	struct point centroid_px;
	double span_px, angle_rad;
};

enum pose_change { POSE_UNDECIDED, POSE_PAN, POSE_PINCH, POSE_TWIST, POSE_TILT };

struct pose pose_of(struct point a_px, struct point b_px);

/* The bound gesture that has gone furthest past the threshold. Only three fingers can tilt. */
enum pose_change pose_judge(
	const struct context *context, struct pose origin, struct pose now, int finger_count);

/*
 * Each returns the whole notches from `origin` to `now`, and moves `origin` on by that many, so
 * that the remainder counts next time. Spreading, clockwise and downwards are positive.
 */
int pose_pinch(const struct context *context, struct pose *origin, struct pose now);
int pose_twist(const struct context *context, struct pose *origin, struct pose now);
int pose_tilt(const struct context *context, struct pose *origin, struct pose now);
