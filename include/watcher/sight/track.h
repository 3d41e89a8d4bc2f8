/*
 * The one estimator. From the pictures of an attempt and all that was sent in it, it finds how the
 * picture's shift and scale depend on what is sent, apart from what drifts by itself.
 */
#pragma once

#include "watcher/sight/motion.h"

enum { SENDINGS_MAX = 512, LEGS_MAX = 128 };

/* When something happened, by the clock and by the game's own count of frames. */
struct moment {
	uint64_t time_us, frames;
};

/* All that has been sent in an attempt, in its method's own unit. */
struct tally {
	struct point net, there_and_back;
};

struct sending {
	struct moment at;
	struct tally tally;
};

/* From one picture to a later one. Distances are on the output. */
struct leg {
	struct motion motion;
	double duration_s;
	struct tally sent, answered; // before the later picture; and long enough before to show in it
	bool has_frame;              // the game has drawn between the two
	bool is_idle;                // the earlier picture had answered all of that already
	bool is_changed;             // both differ from the first picture, right under the fingers
};

/* What the game does when it is left alone. It outlasts the attempt. */
struct pace {
	struct point drift_px_per_s; // of clouds, or of a camera that follows something
	double frame_ms;             // 0: unknown
};

/* Where the pictures are looked at, and for what. */
struct view {
	struct rect picture_px; // on the output
	struct point at_px;
	bool seeks_zoom;
	bool holds_button;   // so what goes on moving is not the game's own drift
	bool draws_steadily; // so a game that draws nothing is busy, and is waited for
};

/* A zeroed one is ready for track_begin(). */
struct track {
	struct view view;
	struct pace pace;
	struct image start;
	struct image key; // that the last leg starts from, if it is open, or else ends at
	struct moment key_at;
	struct moment frame_at; // of the first picture of the game's last frame
	bool is_open;           // the last leg has shown no motion yet, so the next picture replaces it
	int sending_count;      // a ring
	struct sending sendings[SENDINGS_MAX];
	int leg_count;
	struct leg legs[LEGS_MAX];
};

/* With drift taken out. Distances are on the output. */
struct estimate {
	struct point shift_px;
	double growth, turn_rad;
	struct point sent;              // in all, that the last picture has had time to answer
	struct point rate;              // pixels for each unit sent; 0 on an axis that has shown none
	struct point stalled;           // what has been sent since the picture last moved on that axis
	struct point step_px;           // its shortest move between two pictures; 0 if none
	double near_share, whole_share; // as in struct motion
	// From 0 to 1: that the picture shifts with what is sent, and that it zooms. Above a half, it
	// does.
	double shift_confidence, zoom_confidence;
	int lost_count;    // of legs
	bool is_displaced; // at rest, and where a zoom is sought: shifted or zoomed, whatever was sent
	bool is_changed;   // where a zoom is sought: what is under the fingers is not as it was
	bool has_stirred;  // it has plainly moved in some way, or was mostly lost
	bool is_answered;  // it has had time to answer all that was sent
	bool is_at_rest;   // and has stood since, or drifts steadily
	bool runs_on;      // it drifts in a way that it did not before
};

/* Starts an attempt from the last picture, with nothing sent. */
void track_begin(struct track *track, struct view view);
/* `sent` is the net total. `was_waiting` says that the last one had not gone out before this. */
void track_note_sent(struct track *track, struct point sent, struct moment at, bool was_waiting);
/* It takes the image over. */
void track_see(struct track *track, struct image image, struct moment at);
struct estimate track_estimate(const struct track *track);
void track_finish(struct track *track);
