#include "core/input/mender.h"

#include <math.h>
#include <stddef.h>

enum {
	INSTANT_US = 3000,     // no touchscreen reports this quickly, so a script is at work
	BRIEF_US = 20000,      // no finger taps this quickly
	ONE_REPORT_US = 17000, // of a slow touchscreen
	TOGETHER_US = 60000,   // two fingers of one tap land within this
	BOUNCE_US = 100000,    // how long after a lift a brief contact in its place is an echo of it
	// One fault proves nothing. Two bring caution, which 25 clean lifts or more end.
	SUSPICION_PER_FAULT = 25,
	SUSPICION_MAX = 200,
};

static const double SAME_FINGER_MM = 7; // two fingers cannot land so close
static const double FASTEST_MM_PER_S = 1000;
static const double JUMP_MM = 15; // a finger at rest goes less far in one report

static uint64_t window_us(const struct mender *mender) {
	return ms_to_us(mender->context->settings->touch.mend_ms);
}

static int slot_of(const struct mender *mender, const struct mended_contact *contact) {
	return (int)(contact - mender->contacts);
}

static struct point position_px(const struct mended_contact *contact) {
	return contact->velocity.latest.at_px;
}

static bool is_down(const struct mended_contact *contact) {
	return contact->exists && !contact->faded;
}

static bool is_waiting(const struct mended_contact *contact) {
	return contact->exists && !contact->admitted;
}

static struct contact_event event_of(
	const struct mender *mender, const struct mended_contact *contact, enum contact_change change) {
	return (struct contact_event){.change = change,
		.slot = slot_of(mender, contact),
		.output_px = change == CONTACT_LAND ? contact->landing_px : position_px(contact),
		.source = contact->source,
		.id = contact->id,
		.trusted = contact->trusted};
}

static void hand_on(const struct mender *mender, struct contact_event event) {
	mender->sink.handle(mender->sink.data, &event);
}

static void pass(
	struct mender *mender, const struct mended_contact *contact, enum contact_change change) {
	hand_on(mender, event_of(mender, contact, change));
}

static void report(const struct mender *mender, int slot, const struct touch *touch) {
	hand_on(mender, (struct contact_event){.change = CONTACT_REPORT, .slot = slot, .touch = touch});
}

static void tell_expectation(struct mender *mender) {
	bool expecting = false;
	for (int slot = 0; slot < mender->slot_end; slot++) {
		expecting |= is_waiting(&mender->contacts[slot]);
	}
	if (expecting != mender->expecting) {
		mender->expecting = expecting;
		hand_on(mender,
			(struct contact_event){.change = expecting ? CONTACT_EXPECT : CONTACT_EXPECT_NONE});
	}
}

/* Suspicion */

static void suspect(struct mender *mender, const void *source, int *suspicion) {
	if (mender->suspicion.source != source) {
		mender->suspicion.source = source;
		mender->suspicion.of_dropouts = mender->suspicion.of_phantoms = 0;
	}
	*suspicion = (int)fmin(*suspicion + SUSPICION_PER_FAULT, SUSPICION_MAX);
}

static bool is_suspect(const struct mender *mender, const void *source, int suspicion) {
	return mender->suspicion.source == source && suspicion > SUSPICION_PER_FAULT;
}

static void forgive(struct mender *mender, const void *source) {
	if (mender->suspicion.source == source) {
		mender->suspicion.of_dropouts = (int)fmax(0, mender->suspicion.of_dropouts - 1);
		mender->suspicion.of_phantoms = (int)fmax(0, mender->suspicion.of_phantoms - 1);
	}
}

/* Ending doubt */

static void expire(struct mender *mender, struct mended_contact *contact) {
	contact->exists = false;
	if (contact->is_phantom) {
		mender->context->stats.mended_phantoms++;
		suspect(mender, contact->source, &mender->suspicion.of_phantoms);
	} else {
		forgive(mender, contact->source);
		if (contact->faded_us >= contact->landed_us + BRIEF_US) {
			mender->last_lift.output_px = position_px(contact);
			mender->last_lift.time_us = contact->faded_us;
		}
	}
	if (contact->admitted) {
		pass(mender, contact, contact->is_phantom ? CONTACT_RETRACT : CONTACT_LIFT);
	}
}

static struct mended_contact *first_faded_by(struct mender *mender, uint64_t expire_us) {
	struct mended_contact *first = NULL;
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && contact->faded && contact->expire_us <= expire_us &&
			(!first || contact->expire_us < first->expire_us)) {
			first = contact;
		}
	}
	return first;
}

static void expire_by(struct mender *mender, uint64_t expire_us) {
	for (struct mended_contact *contact; (contact = first_faded_by(mender, expire_us));) {
		expire(mender, contact);
	}
}

/* Fingers that lifted before it landed go first. */
static void admit(struct mender *mender, struct mended_contact *contact) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *other = &mender->contacts[slot];
		if (other != contact && other->exists && other->faded && other->admitted &&
			other->faded_us <= contact->landed_us) {
			expire(mender, other);
		}
	}
	contact->admitted = true;
	struct contact_event landing = event_of(mender, contact, CONTACT_LAND);
	landing.waited_us = mender->context->now_us - contact->landed_us;
	hand_on(mender, landing);
	if (!point_equal(contact->landing_px, position_px(contact))) {
		pass(mender, contact, CONTACT_MOVE);
	}
	if (contact->faded || contact->has_jumped) {
		pass(mender, contact, CONTACT_FLICKER);
	}
}

static struct mended_contact *first_waiting_by(struct mender *mender, uint64_t admit_us) {
	struct mended_contact *first = NULL;
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (is_waiting(contact) && !contact->is_phantom && contact->admit_us <= admit_us &&
			(!first || contact->order < first->order)) {
			first = contact;
		}
	}
	return first;
}

static void admit_by(struct mender *mender, uint64_t admit_us) {
	for (struct mended_contact *contact; (contact = first_waiting_by(mender, admit_us));) {
		admit(mender, contact);
	}
}

/* Landing */

/* How far a landing is from where a faded finger would be by now; infinite if too far to be it. */
static double miss_px(const struct mender *mender, const struct mended_contact *faded,
	struct point at_px, uint64_t time_us) {
	uint64_t gap_us = time_us - earlier(time_us, faded->faded_us);
	bool same_frame = faded->faded_frame == mender->frames;
	if (gap_us > window_us(mender) || (gap_us < INSTANT_US && !same_frame)) {
		return INFINITY;
	}
	struct point velocity = velocity_px_per_s(&faded->velocity, faded->faded_us);
	double unseen_s = (double)(time_us - earlier(time_us, faded->velocity.latest.time_us)) / 1e6;
	double speed = point_length(velocity);
	double travel_px = fmin(speed, context_mm_to_px(mender->context, FASTEST_MM_PER_S)) * unseen_s;
	struct point expected_px =
		point_add(position_px(faded), point_scale(velocity, speed > 0 ? travel_px / speed : 0));
	double distance_px = point_distance(at_px, expected_px);
	// It may as well have stopped, turned, or doubled its speed.
	return distance_px <= context_mm_to_px(mender->context, SAME_FINGER_MM) + travel_px
		? distance_px
		: INFINITY;
}

static struct mended_contact *find_returning(
	struct mender *mender, const struct touch *touch, uint64_t time_us) {
	struct mended_contact *nearest = NULL;
	double least_px = INFINITY;
	for (int slot = 0; slot < mender->slot_end && !touch->trusted; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && contact->faded && contact->source == touch->source) {
			double distance_px = miss_px(mender, contact, touch->output_px, time_us);
			if (distance_px < least_px) {
				least_px = distance_px;
				nearest = contact;
			}
		}
	}
	return nearest;
}

static void rejoin(struct mender *mender, struct mended_contact *contact, const struct touch *touch,
	uint64_t time_us) {
	mender->context->stats.mended_dropouts++;
	suspect(mender, touch->source, &mender->suspicion.of_dropouts);
	contact->faded = contact->is_phantom = false;
	contact->id = touch->id;
	velocity_add(&contact->velocity, touch->output_px, time_us);
	report(mender, slot_of(mender, contact), touch);
	if (contact->admitted) {
		pass(mender, contact, CONTACT_RETURN);
		pass(mender, contact, CONTACT_MOVE);
	}
}

/* A lift is final when another finger lands at that very instant, or long after it. */
static void conclude_lifts(struct mender *mender, uint64_t landing_us) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		bool instant =
			landing_us < contact->faded_us + INSTANT_US && contact->faded_frame != mender->frames;
		bool brief = contact->faded_us < contact->landed_us + BRIEF_US;
		if (contact->exists && contact->faded && contact->admitted &&
			(instant || brief || landing_us > contact->faded_us + window_us(mender))) {
			expire_by(mender, contact->expire_us);
		}
	}
}

/* Whether a contact could disturb a finger that landed that much before it. */
static bool has_elder(const struct mender *mender, uint64_t landing_us, uint64_t by_us) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		const struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && landing_us >= contact->landed_us + by_us &&
			!mender->idle.in_slot[slot]) {
			return true;
		}
	}
	return false;
}

static void land(struct mender *mender, const struct touch *touch, uint64_t time_us) {
	struct mended_contact *contact = find_returning(mender, touch, time_us);
	if (contact) {
		rejoin(mender, contact, touch, time_us);
		return;
	}
	if (touch->trusted) {
		mender_flush(mender);
	}
	conclude_lifts(mender, time_us);
	int slot = 0;
	while (slot < CONTACTS_MAX && mender->contacts[slot].exists) {
		slot++;
	}
	report(mender, slot, touch);
	if (slot == CONTACTS_MAX) {
		return;
	}
	bool waits = !touch->trusted && window_us(mender) > 0 && !mender->idle.landing &&
		has_elder(mender, time_us, INSTANT_US);
	mender->slot_end = slot < mender->slot_end ? mender->slot_end : slot + 1;
	contact = &mender->contacts[slot];
	*contact = (struct mended_contact){.exists = true,
		.admitted = !waits,
		.source = touch->source,
		.id = touch->id,
		.trusted = touch->trusted,
		.order = mender->landings++,
		.landing_px = touch->output_px,
		.landed_us = time_us,
		.admit_us = mender->context->now_us + window_us(mender)};
	velocity_begin(&contact->velocity, touch->output_px, time_us);
	if (!waits) {
		pass(mender, contact, CONTACT_LAND);
	}
}

/* Moving and lifting */

static bool has_travelled(const struct mender *mender, const struct mended_contact *contact) {
	return point_distance(position_px(contact), contact->landing_px) >
		context_threshold_px(mender->context);
}

static void move(
	struct mender *mender, struct mended_contact *contact, struct point at_px, uint64_t time_us) {
	velocity_add(&contact->velocity, at_px, time_us);
	if (contact->admitted) {
		pass(mender, contact, CONTACT_MOVE);
		return;
	}
	// A phantom goes nowhere, though its first reports may be wild.
	uint64_t age_us = time_us - earlier(time_us, contact->landed_us);
	if (has_travelled(mender, contact) && (age_us < INSTANT_US || age_us > ONE_REPORT_US)) {
		admit_by(mender, contact->admit_us);
	}
}

/* A finger may double its speed between reports, and one that has just landed may have any. */
static bool is_jump(const struct mender *mender, const struct mended_contact *contact,
	struct point at_px, uint64_t time_us) {
	double step_px = point_distance(at_px, position_px(contact));
	double reach_px = context_mm_to_px(mender->context, JUMP_MM);
	if (step_px <= reach_px || contact->trusted || window_us(mender) == 0) {
		return false;
	}
	double px_per_s = time_us < contact->landed_us + 2ULL * ONE_REPORT_US
		? context_mm_to_px(mender->context, FASTEST_MM_PER_S)
		: point_length(velocity_px_per_s(&contact->velocity, time_us));
	return step_px > reach_px + 2 * px_per_s * ONE_REPORT_US / 1e6;
}

static void end_jump(struct mender *mender, struct mended_contact *contact, bool was_wild) {
	contact->has_jumped = false;
	if (contact->admitted) {
		pass(mender, contact, CONTACT_RETURN);
	}
	if (was_wild) {
		mender->context->stats.mended_jumps++;
	} else {
		move(mender, contact, contact->jump.at_px, contact->jump.time_us);
	}
}

/* A jump was wild if the touchscreen's next report takes it back, or is the lift. */
static void judge_jump(struct mender *mender, struct mended_contact *contact,
	const struct touch *next, uint64_t time_us) {
	uint64_t gap_us = time_us - earlier(time_us, contact->jump.time_us);
	bool is_taken_back = next->phase == TOUCH_MOVE
		? point_distance(next->output_px, position_px(contact)) <
			point_distance(next->output_px, contact->jump.at_px)
		: gap_us < BRIEF_US;
	end_jump(mender, contact, is_taken_back && gap_us >= INSTANT_US && !next->trusted);
}

/* While a jump is in doubt the finger counts as missing, so its partner makes no pinch alone. */
static void move_or_doubt(
	struct mender *mender, struct mended_contact *contact, struct point at_px, uint64_t time_us) {
	if (!is_jump(mender, contact, at_px, time_us)) {
		move(mender, contact, at_px, time_us);
		return;
	}
	contact->has_jumped = true;
	contact->jump = (struct velocity_sample){.at_px = at_px, .time_us = time_us};
	contact->expire_us = mender->context->now_us + window_us(mender);
	if (contact->admitted) {
		pass(mender, contact, CONTACT_FLICKER);
	}
}

static void believe_jumps_by(struct mender *mender, uint64_t expire_us) {
	bool has_moved = false;
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && contact->has_jumped && contact->expire_us <= expire_us) {
			end_jump(mender, contact, false);
			has_moved = true;
		}
	}
	if (has_moved) {
		hand_on(mender, (struct contact_event){.change = CONTACT_FRAME});
	}
}

/* Whether every finger has come and gone within the window: a quick tap of them all. */
static bool all_were_brief(const struct mender *mender, uint64_t time_us) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		const struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && !mender->idle.in_slot[slot] &&
			(!contact->faded || time_us > contact->landed_us + window_us(mender))) {
			return false;
		}
	}
	return true;
}

static bool echoes_last_lift(const struct mender *mender, const struct mended_contact *contact) {
	return mender->last_lift.time_us &&
		contact->landed_us < mender->last_lift.time_us + BOUNCE_US &&
		point_distance(contact->landing_px, mender->last_lift.output_px) <
		context_mm_to_px(mender->context, SAME_FINGER_MM);
}

/* A brief contact on its own is a tap, as from a script, unless there is cause to doubt it. */
static void judge_faded(struct mender *mender, struct mended_contact *contact) {
	uint64_t life_us = contact->faded_us - earlier(contact->faded_us, contact->landed_us);
	// On some touchscreens a tap of two fingers lasts only 32 ms.
	bool brief = life_us < BRIEF_US ||
		(!contact->admitted && has_elder(mender, contact->landed_us, TOGETHER_US));
	if (life_us < INSTANT_US || !brief || (contact->admitted && has_travelled(mender, contact))) {
		return;
	}
	contact->is_phantom = !all_were_brief(mender, contact->faded_us) ||
		is_suspect(mender, contact->source, mender->suspicion.of_phantoms) ||
		echoes_last_lift(mender, contact);
	for (int slot = 0; slot < mender->slot_end && !contact->is_phantom; slot++) {
		mender->contacts[slot].is_phantom = false;
	}
}

static void fade(struct mender *mender, struct mended_contact *contact, uint64_t time_us) {
	contact->faded = true;
	contact->faded_us = time_us;
	contact->faded_frame = mender->frames;
	contact->expire_us = mender->context->now_us + window_us(mender);
	judge_faded(mender, contact);
	if (contact->admitted) {
		bool doubted = contact->is_phantom ||
			is_suspect(mender, contact->source, mender->suspicion.of_dropouts);
		pass(mender, contact, doubted ? CONTACT_FLICKER : CONTACT_FADE);
	} else if (!contact->is_phantom) {
		admit_by(mender, contact->admit_us);
	}
}

static void lift(struct mender *mender, struct mended_contact *contact, uint64_t time_us) {
	admit_by(mender, NEVER);
	contact->faded_us = time_us;
	expire(mender, contact);
}

static void cancel(struct mender *mender, struct mended_contact *contact) {
	mender->context->stats.cancels++;
	report(mender, slot_of(mender, contact),
		&(struct touch){.phase = TOUCH_CANCEL,
			.source = contact->source,
			.id = contact->id,
			.output_px = position_px(contact)});
	contact->exists = false;
	if (contact->admitted) {
		pass(mender, contact, CONTACT_CANCEL);
	}
}

static struct mended_contact *find_down(struct mender *mender, const struct touch *touch) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (is_down(contact) && contact->id == touch->id && contact->source == touch->source) {
			return contact;
		}
	}
	return NULL;
}

void mender_touch(struct mender *mender, const struct touch *touch, struct idle_fingers idle) {
	uint64_t now_us = mender->context->now_us;
	uint64_t time_us = now_us - earlier(now_us, touch->age_us);
	struct mended_contact *contact = touch->phase == TOUCH_FRAME ? NULL : find_down(mender, touch);
	mender->idle = idle;
	mender->context->stats.touch_events++;
	if (contact && contact->has_jumped) {
		judge_jump(mender, contact, touch, time_us);
	}
	if (touch->phase == TOUCH_FRAME) {
		mender->frames++;
		report(mender, CONTACTS_MAX, touch);
		hand_on(mender, (struct contact_event){.change = CONTACT_FRAME});
	} else if (contact && touch->phase == TOUCH_MOVE) {
		report(mender, slot_of(mender, contact), touch);
		contact->trusted = touch->trusted;
		move_or_doubt(mender, contact, touch->output_px, time_us);
	} else if (contact && touch->phase == TOUCH_UP) {
		struct touch placed = *touch;
		placed.output_px = position_px(contact);
		report(mender, slot_of(mender, contact), &placed);
		if (touch->trusted || window_us(mender) == 0) {
			lift(mender, contact, time_us);
		} else {
			fade(mender, contact, time_us);
		}
	} else if (contact) {
		cancel(mender, contact);
	}
	if (touch->phase == TOUCH_DOWN) {
		land(mender, touch, time_us);
	}
	tell_expectation(mender);
}

static void resolve_by(struct mender *mender, uint64_t time_us) {
	believe_jumps_by(mender, time_us);
	admit_by(mender, time_us);
	expire_by(mender, time_us);
	tell_expectation(mender);
}

void mender_advance(struct mender *mender) {
	if (mender_deadline(mender) <= mender->context->now_us) {
		resolve_by(mender, mender->context->now_us);
	}
}

void mender_flush(struct mender *mender) {
	resolve_by(mender, NEVER);
}

void mender_abandon(struct mender *mender) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		contact->has_jumped = false;
		if (contact->exists && (contact->faded || !contact->admitted)) {
			contact->exists = false;
			if (contact->admitted) {
				pass(mender, contact, CONTACT_CANCEL);
			}
		}
	}
	tell_expectation(mender);
}

uint64_t mender_deadline(const struct mender *mender) {
	uint64_t deadline_us = NEVER;
	for (int slot = 0; slot < mender->slot_end; slot++) {
		const struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && (contact->faded || contact->has_jumped)) {
			deadline_us = earlier(deadline_us, contact->expire_us);
		}
		if (is_waiting(contact) && !contact->is_phantom) {
			deadline_us = earlier(deadline_us, contact->admit_us);
		}
	}
	return deadline_us;
}

void mender_cancel_source(struct mender *mender, const void *source) {
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (is_down(contact) && contact->source == source) {
			cancel(mender, contact);
		}
	}
	for (int slot = 0; slot < mender->slot_end; slot++) {
		struct mended_contact *contact = &mender->contacts[slot];
		if (contact->exists && contact->source == source) {
			expire_by(mender, contact->expire_us);
		}
	}
	if (mender->suspicion.source == source) {
		mender->suspicion.source = NULL; // another may come to have its address
	}
	tell_expectation(mender);
}
