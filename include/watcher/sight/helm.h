/* Steers a pan that is made of time by what was seen of it, and says what any pan has shown. */
#pragma once

#include "core/base/steering.h"
#include "watcher/sight/course.h"
#include "watcher/sight/trail.h"

struct helm_axis {
	double px_per_ms;
	double forgiven_px; // what the fingers wanted beyond the map's end
	bool was_blocked;
	double heading; // of the last push
	double sent;
	int reversals; // since the lift
	enum { PROBE_NONE, PROBE_OUT, PROBE_FAILED, PROBE_MOVED } probe;
	double probe_heading;
	double probe_sent; // at its start, or when the map was seen to move
};

/* A zeroed one with the fields before `axes`, and their rates, is ready. */
struct helm {
	double sense;        // -1 for a player who wants the map to go against the fingers
	double patience_ms;  // before a map that has not moved at all is given up
	double least_frames; // in the shortest push
	bool probes; // whether a map that has not moved is pushed the other way, in case it ends here
	bool tests_holding; // pushes long, to see that the map moves for as long as it is pushed
	struct helm_axis axes[2];
};

/* Returns false if the map goes the wrong way, when steering would make it run. */
bool helm_steer(struct helm *helm, const struct course *course, const struct travel *travel,
	struct steering *steering);

struct reading {
	enum {
		READING_NONE,    // the pan was too short, or went nowhere
		READING_STILL,   // nothing moved
		READING_BLOCKED, // the map moved, but came to its end
		READING_MOVED,
		READING_LOST,  // it could not be followed, or never came to rest
		READING_OTHER, // it turned, zoomed or went sideways, or something opened
	} kind;
	struct point wanted_px, shift_px;
	struct point rate; // pixels for each thing sent; 0 on an axis that showed none
	bool runs_on;      // as trail_runs_on() says
};

struct reading helm_read(
	const struct helm *helm, const struct course *course, const struct trail *trail);
bool reading_went_backwards(const struct reading *reading);
/* How far the map ended from the fingers, as a share of their way. */
double reading_error(const struct reading *reading);
