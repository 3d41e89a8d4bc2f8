/*
 * The one state machine, for play and for Fit. It takes a gesture through some methods in turn,
 * until the picture answers one as the fingers mean. It knows no socket and no clock.
 *
 *   waiting -> probing -> following -> done
 *      ^          |           |
 *      |          v           |
 *      +------ undoing <------+
 *      |          v
 *      +------ redoing
 */
#pragma once

#include "core/base/steering.h"
#include "watcher/sight/track.h"
#include "watcher/watch/method.h"

enum search_state {
	SEARCH_WAITING,   // for the fingers to go far enough to be worth a probe
	SEARCH_PROBING,   // a notch or a short way has been sent, and the picture is awaited
	SEARCH_FOLLOWING, // the map is kept under the fingers
	SEARCH_UNDOING,
	SEARCH_REDOING,    // the probe had met the end of a range, so that its undoing moved something
	SEARCH_RETRACTING, // that was in vain: what had changed was not the wheel's doing
	SEARCH_DONE,
};

enum verdict {
	VERDICT_NONE,     // the gesture was too short to tell, or was cut short
	VERDICT_VAIN,     // no method did what the fingers meant
	VERDICT_MOVED,    // the method did, but the picture ended far from the fingers
	VERDICT_FOLLOWED, // it ended near them, or within half a step
};

struct search_axis {
	double forgiven; // what the fingers wanted beyond the end of the map or of the zoom
	double end;      // the way in which that lies, or 0
	double sent, heading;
	int reversals; // since the lift
};

/* What the compositor is to be told. */
struct order {
	int attempt; // a new one begins with search_method()
	bool enlarges_picture;
	enum { ORDER_TEST, ORDER_SEND, ORDER_STEER } kind; // the first two are as in struct lead
	struct point sent;
	struct steering steering;
};

/* A zeroed one with the first two fields is ready for search_begin(). */
struct search {
	struct methods methods; // a pinch has one, whose rate is the logarithm of a notch's zoom
	double width_px;        // of the picture

	enum search_state state;
	int current;
	struct order order;
	struct point probe;
	struct estimate probed; // what the probe itself did
	bool restores_value;    // the probe is sent again because taking it back seemed to set one
	bool has_deferred, was_at_rest;
	bool is_blind; // nothing was seen to scroll, so the wheel turns at the method's own rate
	struct point head_start_px; // that earlier attempts have given the map
	int vain_looks;
	int corrections; // since the lift
	struct search_axis axes[2];
	struct estimate at_rest; // the last such estimate of a zoom

	enum verdict verdict;
	bool has_stirred;      // any method moved the picture, though perhaps not as meant
	struct point shift_px; // in all
	double whole_share;    // of the picture, that moved
};

/* What the machine goes by. */
struct situation {
	struct chase_report gesture;
	struct estimate estimate; // of the present attempt
	double frame_ms;
};

void search_begin(struct search *search, const struct chase_report *gesture);
/* Call it for each picture, and then pass the order on. */
void search_step(struct search *search, struct situation now);
/* That of the present attempt, or the last. Its rate is kept up with what is seen. */
struct method *search_method(struct search *search);
