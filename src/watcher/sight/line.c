#include "watcher/sight/line.h"

#include <math.h>
#include <stddef.h>

// With 0.6, 1.2 and 2.4 for a picture of 200 or 400 rows that is stretched to 480.
static const double ROUND_GAINS[] = {0.25, 0.5, 0.6, 0.75, 1, 1.2, 1.5, 2, 2.4, 3, 4};
static const double LEAST_GAIN = 0.1;

static double worst_miss_px(const struct sighting *sightings, int count, struct line line) {
	double worst_px = 0;
	for (int i = 0; i < count; i++) {
		worst_px = fmax(worst_px,
			fabs(line.offset_px + line.gain * sightings[i].counts - sightings[i].seen_px));
	}
	return worst_px;
}

static struct sighting mean_of(const struct sighting *sightings, int count) {
	struct sighting mean = {0, 0};
	for (int i = 0; i < count; i++) {
		mean.counts += sightings[i].counts / count;
		mean.seen_px += sightings[i].seen_px / count;
	}
	return mean;
}

/* By least squares. NAN if all were made at one place. */
static double best_gain(const struct sighting *sightings, int count) {
	struct sighting mean = mean_of(sightings, count);
	double together = 0;
	double spread = 0;
	for (int i = 0; i < count; i++) {
		together += (sightings[i].counts - mean.counts) * (sightings[i].seen_px - mean.seen_px);
		spread += pow(sightings[i].counts - mean.counts, 2);
	}
	return spread > 0 ? together / spread : NAN;
}

static struct line line_of_gain(const struct sighting *sightings, int count, double gain) {
	struct sighting mean = mean_of(sightings, count);
	return (struct line){gain, round(mean.seen_px - gain * mean.counts)};
}

static struct line best_round_line(const struct sighting *sightings, int count, bool has_offset) {
	struct line best = {0};
	for (size_t i = 0; i < sizeof ROUND_GAINS / sizeof *ROUND_GAINS; i++) {
		struct line line = line_of_gain(sightings, count, ROUND_GAINS[i]);
		line.offset_px = has_offset ? line.offset_px : 0;
		if (i == 0 ||
			worst_miss_px(sightings, count, line) < worst_miss_px(sightings, count, best)) {
			best = line;
		}
	}
	return best;
}

bool line_through(const struct sighting *sightings, int count, double slack_px, struct line *line) {
	double gain = best_gain(sightings, count);
	if (!(gain >= LEAST_GAIN)) {
		return false;
	}
	*line = best_round_line(sightings, count, false);
	if (worst_miss_px(sightings, count, *line) <= slack_px) {
		return true;
	}
	// With an offset to take up the slack, a wrong gain would pass too easily.
	*line = best_round_line(sightings, count, true);
	if (worst_miss_px(sightings, count, *line) <= slack_px / 2) {
		return true;
	}
	*line = line_of_gain(sightings, count, gain);
	return worst_miss_px(sightings, count, *line) <= slack_px;
}
