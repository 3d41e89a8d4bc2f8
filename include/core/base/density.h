/* How many pixels make a millimetre, when devices lie about their size. */
#pragma once

#include "core/base/geometry.h"

enum density_source { DENSITY_SETTING, DENSITY_DEVICE, DENSITY_OUTPUT, DENSITY_DEFAULT };

extern const char *const density_source_names[];

/* Unknown values are 0. The sizes may be in either orientation. */
struct density_clues {
	double setting_px_per_mm;
	struct size device_mm, output_mm, output_px;
	double output_scale; // the setting's and the host's, multiplied
};

struct density {
	double px_per_mm;
	enum density_source source; // every source before it was missing or implausible
};

struct density density_choose(const struct density_clues *clues);
/* The output scale that makes a game's pixel as large as on the monitors that it was made for. */
double density_scale(const struct density_clues *clues, bool must_be_whole);
