#include "ctl/sight/gauge.h"

#include <math.h>

#include "core/base/geometry.h"

static const double AGREEMENT = 0.07;
static const double OUTLYING = 0.25;
static const double MOST_STEPS = 4;
static const double LONGEST_STEP_MS = 1000;
static const double USUAL_SPREAD = 2.2; // of a pinch

void gauge_add(struct gauge *gauge, double sent, double moved_px) {
	gauge->readings[gauge->count++] = (struct reading){sent, moved_px};
}

/* A game that accelerates has another rate in a pan of another length. */
static bool is_full_length(const struct gauge *gauge, const struct reading *reading) {
	return fabs(log(reading->moved_px / gauge->wanted_px)) < log(1.6);
}

/* The rates of the pans of about the wanted length, in rising order. Returns their number. */
static int sorted_rates(const struct gauge *gauge, double rates[READINGS_MAX]) {
	int count = 0;
	for (const struct reading *each = gauge->readings; each < gauge->readings + gauge->count;
		each++) {
		if (is_full_length(gauge, each)) {
			double rate = each->moved_px / each->sent;
			int place = count++;
			for (; place > 0 && rates[place - 1] > rate; place--) {
				rates[place] = rates[place - 1];
			}
			rates[place] = rate;
		}
	}
	return count;
}

/* The mean of those near the median, since the map's border or a stall spoils a pan now and then.
 */
double gauge_rate(const struct gauge *gauge) {
	double rates[READINGS_MAX];
	int count = sorted_rates(gauge, rates);
	if (count == 0) {
		const struct reading *last = &gauge->readings[gauge->count - 1];
		return last->moved_px / last->sent;
	}
	double median = (rates[(count - 1) / 2] + rates[count / 2]) / 2;
	double sum = 0;
	int near_count = 0;
	for (int i = 0; i < count; i++) {
		if (fabs(rates[i] / median - 1) < OUTLYING) {
			sum += rates[i];
			near_count++;
		}
	}
	return near_count ? sum / near_count : median;
}

double gauge_doubt(const struct gauge *gauge) {
	double rates[READINGS_MAX];
	int count = sorted_rates(gauge, rates);
	if (count < 2) {
		return count ? 0.3 : INFINITY;
	}
	double rate = gauge_rate(gauge);
	double sum = 0;
	for (int i = 0; i < count; i++) {
		sum += fabs(rates[i] / rate - 1);
	}
	return sum / count;
}

bool gauge_is_done(const struct gauge *gauge) {
	return gauge->count == READINGS_MAX || gauge_doubt(gauge) < AGREEMENT;
}

int gauge_step_ms(double px_per_ms, double wanted_px, int shortest_ms) {
	double whole_ms = wanted_px / px_per_ms;
	double steps = clamp(floor(whole_ms / shortest_ms), 1, MOST_STEPS);
	return (int)round(clamp(whole_ms / steps, shortest_ms, LONGEST_STEP_MS));
}

/* A pinch loses what it spreads after its last notch: half a step, which this gives back. */
double gauge_pinch_percent(double factor) {
	double step = 1 / (1 / log(factor) + 0.5 / log(USUAL_SPREAD));
	return clamp(100 * expm1(step), 1, 400);
}
