/*
 * Mends a touchscreen's contacts before the router sees them. A contact that comes back at once is
 * the same finger, whether the touchscreen dropped it or it bounced; one that is gone at once is a
 * phantom. A jump that is at once taken back is a wild sample. So a lift, a further finger and a
 * jump each stay in doubt for touch.mend_ms. Nothing else waits.
 *
 * Watchers are told of every touch as it came, so that a recording plays to the same result.
 */
#pragma once

#include "core/base/context.h"
#include "core/input/contact.h"
#include "core/input/velocity.h"

struct mended_contact {
	bool exists;
	bool admitted;   // it has been handed on
	bool faded;      // the touchscreen no longer reports it
	bool is_phantom; // if it stays faded
	const void *source;
	int32_t id;     // the touchscreen's latest
	uint32_t order; // of landing
	struct point landing_px;
	struct velocity velocity;
	uint64_t landed_us, faded_us; // as reported
	uint64_t admit_us, expire_us; // deadlines, while not admitted and while faded
	uint32_t faded_frame;
	bool trusted;    // its last report
	bool has_jumped; // until expire_us it may not really be at `jump`
	struct velocity_sample jump;
};

struct mender {
	struct context *context;
	struct contact_sink sink;
	struct idle_fingers idle; // as of the last touch
	uint32_t landings, frames;
	bool expecting; // as last handed on
	int slot_end;   // no slot from here on has ever been used
	struct mended_contact contacts[CONTACTS_MAX];
	struct {
		struct point output_px;
		uint64_t time_us;
	} last_lift;
	// The source that last showed a fault. Each fault adds suspicion, and each lift takes some
	// away.
	struct {
		const void *source;
		int of_dropouts, of_phantoms;
	} suspicion;
};

void mender_touch(struct mender *mender, const struct touch *touch, struct idle_fingers idle);
/* Ends every doubt whose time has come. */
void mender_advance(struct mender *mender);
uint64_t mender_deadline(const struct mender *mender);
/* Ends every doubt now: faded fingers have lifted, and waiting ones are real. */
void mender_flush(struct mender *mender);
/* Ends every doubt now, and nothing comes of it: no click, and no further finger. */
void mender_abandon(struct mender *mender);
void mender_cancel_source(struct mender *mender, const void *source);
