#include <math.h>

#include "hands.h"

static uint64_t state;

void chance_seed(uint64_t seed) {
	state = seed;
}

double between(double low, double high) {
	state = state * 6364136223846793005ULL + 1442695040888963407ULL;
	return low + (high - low) * ldexp((double)(state >> 11), -53);
}

double log_between(double low, double high) {
	return exp(between(log(low), log(high)));
}

bool happens(double probability) {
	return between(0, 1) < probability;
}

double gaussian(double deviation) {
	double radius = sqrt(-2 * log(1 - between(0, 1)));
	return deviation * radius * cos(between(0, 2 * M_PI));
}

struct point towards(double angle_rad, double length) {
	return (struct point){length * cos(angle_rad), length * sin(angle_rad)};
}

struct point any_way(double length) {
	return towards(between(0, 2 * M_PI), length);
}

double draw(const struct percentile *table) {
	double percent = between(0, 100);
	while (table[1].percent < percent) {
		table++;
	}
	double share = (percent - table[0].percent) / (table[1].percent - table[0].percent);
	return table[0].value + share * (table[1].value - table[0].value);
}
