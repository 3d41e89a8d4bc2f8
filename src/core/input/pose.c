#include "core/input/pose.h"

#include <math.h>

// By the time one finger has gone this far, a finger that has not followed it is an anchor.
static const double DECISION_MM = 6.5;
static const double RECENT_MM = 1;
static const double ROLL_MM = 1.5;         // a resting finger seldom moves further
static const double FOLLOWING_MM = 0.55;   // of recent travel; more than jitter gives
static const double FOLLOWING_SHARE = 0.4; // of the lead's travel
static const double PLAINLY_FOLLOWING_SHARE = 0.6;
static const double SAME_WAY_COSINE = 0.5;
static const double ALONG_SPAN_SHARE = 0.6; // of the lead's travel, for an anchored pinch

struct pose pose_of(struct pair pair) {
	struct point span_px = point_sub(pair.fingers_px[1], pair.fingers_px[0]);
	return (struct pose){
		.centroid_px = point_between(pair.fingers_px[0], pair.fingers_px[1]),
		.span_px = fmax(1, point_length(span_px)),
		.angle_rad = atan2(span_px.y, span_px.x),
	};
}

static double turn_rad(struct pose from, struct pose to) {
	return remainder(to.angle_rad - from.angle_rad, 2 * M_PI);
}

/* Evidence */

/* How two fingers have moved. The lead is the one that has gone further. */
struct travel {
	struct point lead_px, trajectory_px;
};

static struct travel travel_between(struct pair from, struct pair to) {
	struct point first_px = point_sub(to.fingers_px[0], from.fingers_px[0]);
	struct point second_px = point_sub(to.fingers_px[1], from.fingers_px[1]);
	bool first_leads = point_length(first_px) >= point_length(second_px);
	return (struct travel){.lead_px = first_leads ? first_px : second_px,
		.trajectory_px = first_leads ? second_px : first_px};
}

/* Whether the trailing finger goes the lead's way, by that much and that share of the lead. */
static bool follows(struct travel travel, double least_px, double least_share) {
	double lead_px = point_length(travel.lead_px);
	double trajectory_px = point_length(travel.trajectory_px);
	return trajectory_px >= fmax(least_px, least_share * lead_px) &&
		point_dot(travel.lead_px, travel.trajectory_px) > SAME_WAY_COSINE * lead_px * trajectory_px;
}

/* Whether the trailing finger has plainly gone another way than the lead. */
static bool parts_ways(struct travel travel, double roll_px) {
	bool opposes = point_dot(travel.lead_px, travel.trajectory_px) < 0;
	return !follows(travel, 0, 0) &&
		point_length(travel.trajectory_px) >= (opposes ? 1 : 2) * roll_px;
}

void evidence_begin(struct evidence *evidence, struct pair pair) {
	*evidence = (struct evidence){.origin = pair, .older = pair, .newer = pair, .now = pair};
}

void evidence_add(struct evidence *evidence, struct pair pair, const struct context *context) {
	evidence->now = pair;
	if (point_length(travel_between(evidence->newer, pair).lead_px) >=
		context_mm_to_px(context, RECENT_MM)) {
		evidence->older = evidence->newer;
		evidence->newer = pair;
	}
}

double evidence_lead_px(const struct evidence *evidence) {
	return point_length(travel_between(evidence->origin, evidence->now).lead_px);
}

static bool binds_either(const struct context *context, enum binding a, enum binding b) {
	return context_binds(context, a) || context_binds(context, b);
}

enum pose_change evidence_judge(const struct evidence *evidence, const struct context *context,
	bool can_slide, enum patience patience) {
	struct pose origin = pose_of(evidence->origin);
	struct pose now = pose_of(evidence->now);
	struct travel whole = travel_between(evidence->origin, evidence->now);
	struct travel recent = travel_between(evidence->older, evidence->now);
	double threshold_px = context_threshold_px(context);
	double lead_px = point_length(whole.lead_px);
	bool can_pinch = binds_either(context, BIND_PINCH_IN, BIND_PINCH_OUT);
	bool can_twist = binds_either(context, BIND_TWIST_LEFT, BIND_TWIST_RIGHT);
	double spread_px = can_pinch ? fabs(now.span_px - origin.span_px) : 0;
	double turn_px =
		can_twist ? fabs(turn_rad(origin, now)) * fmin(now.span_px, origin.span_px) : 0;
	bool slides = can_slide && point_distance(now.centroid_px, origin.centroid_px) > threshold_px;

	bool is_due = patience == PATIENCE_NONE || lead_px >= context_mm_to_px(context, DECISION_MM);
	slides = slides && (is_due || patience == PATIENCE_NORMAL);
	// Before it is due, the trailing finger must be well past what an anchor is dragged along.
	bool together = is_due ? follows(whole, 0, FOLLOWING_SHARE) ||
			follows(recent, context_mm_to_px(context, FOLLOWING_MM), FOLLOWING_SHARE)
						   : follows(whole, 0, PLAINLY_FOLLOWING_SHARE);
	if (together) {
		return slides ? POSE_SLIDE : POSE_UNDECIDED;
	}
	if (!is_due && !parts_ways(whole, context_mm_to_px(context, ROLL_MM))) {
		return slides && !can_pinch && !can_twist ? POSE_SLIDE : POSE_UNDECIDED;
	}
	if (turn_px > fmax(spread_px, threshold_px)) {
		return POSE_TWIST;
	}
	if (spread_px > fmax(ALONG_SPAN_SHARE * lead_px, threshold_px)) {
		return POSE_PINCH;
	}
	return slides ? POSE_SLIDE : POSE_UNDECIDED;
}

/* Notches */

int pose_pinch(const struct context *context, struct pose *origin, struct pose now) {
	const struct settings *settings = context->settings;
	double step = log1p(settings->touch.pinch_step_percent / 100) / settings->speed.zoom;
	int notches = (int)(log(now.span_px / origin->span_px) / step);
	origin->span_px *= exp(notches * step);
	return notches;
}

int pose_twist(const struct context *context, struct pose *origin, struct pose now) {
	const struct settings *settings = context->settings;
	double step_rad = settings->touch.twist_step_degrees * M_PI / 180 / settings->speed.rotate;
	int notches = (int)(turn_rad(*origin, now) / step_rad);
	origin->angle_rad += notches * step_rad;
	return notches;
}

int pose_tilt(const struct context *context, struct pose *origin, struct pose now) {
	const struct settings *settings = context->settings;
	double step_px =
		context_mm_to_px(context, settings->touch.tilt_step_mm) / settings->speed.rotate;
	int notches = (int)((now.centroid_px.y - origin->centroid_px.y) / step_px);
	origin->centroid_px.y += notches * step_px;
	return notches;
}
