/* How two fingers lie, and what a change in that amounts to. */
#pragma once

#include "core/base/context.h"

struct pair {
	struct point fingers_px[2];
};

struct pose {
	struct point centroid_px;
	double span_px, angle_rad;
};

struct pose pose_of(struct pair pair);

/* Where two undecided fingers have been. */
struct evidence {
	struct pair origin;
	struct pair older, newer; // a millimetre or two ago, and since then
	struct pair now;
};

enum pose_change { POSE_UNDECIDED, POSE_SLIDE, POSE_PINCH, POSE_TWIST };

/* How much more evidence can be waited for. */
enum patience {
	PATIENCE_FULL,   // more fingers may be landing: a slide waits for as long as it may
	PATIENCE_NORMAL, // wait only while the second finger has not shown its direction
	PATIENCE_NONE,   // no more is coming
};

void evidence_begin(struct evidence *evidence, struct pair pair);
void evidence_add(struct evidence *evidence, struct pair pair, const struct context *context);
/* How far the finger that has gone further has gone. */
double evidence_lead_px(const struct evidence *evidence);
/* Only what is bound can win; `can_slide` says that for the fingers moving together. */
enum pose_change evidence_judge(const struct evidence *evidence, const struct context *context,
	bool can_slide, enum patience patience);

/*
 * Each returns the whole notches from `origin` to `now`, and moves `origin` on by that many, so
 * that the remainder counts next time. Spreading, clockwise and downwards are positive.
 */
int pose_pinch(const struct context *context, struct pose *origin, struct pose now);
int pose_twist(const struct context *context, struct pose *origin, struct pose now);
int pose_tilt(const struct context *context, struct pose *origin, struct pose now);
