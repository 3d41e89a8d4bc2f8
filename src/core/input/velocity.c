#include "core/input/velocity.h"

enum {
	SAMPLE_US = 20000,  // so the last 20 to 40 ms count
	SHORTEST_US = 4000, // one report of a fast touchscreen
	STOPPED_US = 50000,
};

void velocity_begin(struct velocity *velocity, struct point at_px, uint64_t time_us) {
	velocity->latest = (struct velocity_sample){.at_px = at_px, .time_us = time_us};
	velocity->older = velocity->newer = velocity->latest;
}

void velocity_add(struct velocity *velocity, struct point at_px, uint64_t time_us) {
	if (time_us >= velocity->latest.time_us + SAMPLE_US) {
		velocity->newer = velocity->latest; // what came before a rest no longer counts
	}
	velocity->latest = (struct velocity_sample){.at_px = at_px, .time_us = time_us};
	if (time_us >= velocity->newer.time_us + SAMPLE_US) {
		velocity->older = velocity->newer;
		velocity->newer = velocity->latest;
	}
}

struct point velocity_px_per_s(const struct velocity *velocity, uint64_t time_us) {
	const struct velocity_sample *from = &velocity->older;
	const struct velocity_sample *to = &velocity->latest;
	if (to->time_us < from->time_us + SHORTEST_US || time_us > to->time_us + STOPPED_US) {
		return (struct point){0, 0};
	}
	return point_scale(
		point_sub(to->at_px, from->at_px), 1e6 / (double)(to->time_us - from->time_us));
}
