#include "core/base/density.h"

#include <math.h>
#include <stddef.h>

const char *const density_source_names[] = {"setting", "device", "output", "default", NULL};

static const double DEFAULT_PX_PER_MM = 160 / 25.4;

// From a projection wall to the finest phone, with pixels roughly square.
static const double COARSEST_PX_PER_MM = 0.5;
static const double FINEST_PX_PER_MM = 32;
static const double MOST_ANISOTROPY = 1.5;

static const double GAME_PIXEL_MM = 0.2;
static const struct size SMALLEST_GAME_PX = {1170, 700}; // many games need about 1200x720
static const double SCALE_STEP = 0.25;

/* Returns 0 for a size that no real screen has. */
static double measure(struct size size_px, struct size size_mm) {
	if (size_mm.width <= 0 || size_mm.height <= 0) {
		return 0;
	}
	double along = fmax(size_px.width, size_px.height) / fmax(size_mm.width, size_mm.height);
	double across = fmin(size_px.width, size_px.height) / fmin(size_mm.width, size_mm.height);
	double low = fmin(along, across);
	double high = fmax(along, across);
	bool plausible =
		low >= COARSEST_PX_PER_MM && high <= FINEST_PX_PER_MM && high <= low * MOST_ANISOTROPY;
	return plausible ? sqrt(along * across) : 0;
}

struct density density_choose(const struct density_clues *clues) {
	const double candidates[] = {
		[DENSITY_SETTING] = clues->setting_px_per_mm,
		[DENSITY_DEVICE] = measure(clues->output_px, clues->device_mm),
		[DENSITY_OUTPUT] = measure(clues->output_px, clues->output_mm),
	};
	for (enum density_source source = DENSITY_SETTING; source < DENSITY_DEFAULT; source++) {
		if (candidates[source] > 0) {
			return (struct density){candidates[source], source};
		}
	}
	double scale = clues->output_scale > 0 ? clues->output_scale : 1;
	return (struct density){DEFAULT_PX_PER_MM * scale, DENSITY_DEFAULT};
}

double density_scale(const struct density_clues *clues, bool must_be_whole) {
	struct density density = density_choose(clues);
	// A density that is only a guess says no more than the host's scale that it came from.
	double wanted = density.source == DENSITY_DEFAULT ? clues->output_scale
													  : round(GAME_PIXEL_MM * density.px_per_mm);
	struct size output = clues->output_px;
	double most = fmin(fmax(output.width, output.height) / SMALLEST_GAME_PX.width,
		fmin(output.width, output.height) / SMALLEST_GAME_PX.height);
	double step = must_be_whole ? 1 : SCALE_STEP;
	return fmax(1, step * floor(fmin(wanted, most) / step));
}
