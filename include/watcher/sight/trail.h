/* How far a map has gone, added up from picture to picture, without what weather moves. */
#pragma once

#include "watcher/sight/motion.h"

enum { LEGS_MAX = 256 };

/* What the picture does when left alone. */
struct weather {
	int count;
	struct point drifts_px_per_s[PLANES_MAX]; // of snow and clouds
	double restlessness;                      // the share of its detail that changes
};

/* From one picture to a later one. */
struct leg {
	struct flow flow;
	uint64_t end_us;
	double duration_s;
	struct point sent; // what the game has had time to answer meanwhile
	bool is_idle;      // it had nothing to answer
};

/* Distances are on the output. What is sent counts in the pan's own unit. */
struct travel {
	struct point shift_px;
	double turn_degrees, growth;        // the logarithm of the scale
	struct point sent, sent_either_way; // while the map was in sight
	struct point sent_unseen;           // before the first picture, or while it was lost
	struct point sent_since_it_moved;   // that way
	uint64_t moved_us;                  // when it was last seen to
	int lost_count;                     // of legs in which much changed, and nothing moved as one
	double idle_s;                      // for which it has now had nothing to answer
	double quiet_s;                     // for which it has now stood, with nothing to answer
};

/* A leg in which the map may have leapt unseen. There is none while `before` is empty. */
struct doubt {
	struct image before;
	uint64_t before_us;
	int leg;
};

/* A zeroed one with the first three fields is ready for trail_begin(). */
struct trail {
	struct weather weather;
	int shrink;           // output pixels for each of an image's
	double sense;         // 1 if the map should go the way of what is sent, and -1 if against it
	struct point drag_px; // the way of a pan that is not made of time, along which a map may leap
	struct image key;     // the picture that the last leg starts from
	uint64_t key_us;
	struct point key_sent;
	struct travel earlier; // of legs that there was no more room for
	struct doubt doubt;
	int count;
	bool is_open; // the last leg has shown nothing yet, so the next picture replaces it
	struct leg legs[LEGS_MAX];
};

/* Both take the image over. `sent` is all that the picture can have answered. */
void trail_begin(struct trail *trail, struct image image, uint64_t time_us, struct point sent);
void trail_add(
	struct trail *trail, struct image image, uint64_t time_us, struct point sent, bool is_idle);
/* Whether the last picture added had changed altogether, with no map to follow. */
bool trail_is_lost(const struct trail *trail);
/* Says anew what the first picture had answered, or a last one that was lost. */
void trail_amend(struct trail *trail, struct point sent);
void trail_finish(struct trail *trail);

bool trail_is_weather(const struct trail *trail, struct point moved_px, double duration_s);
/* Judged afresh each time, since the weather may be known only once the pan is over. */
struct travel trail_travel(const struct trail *trail);
/* Whether the map was still far short when half had been sent: it follows time, not the pointer. */
bool trail_runs_on(const struct trail *trail);
