#include "compositor/output/schedule.h"

// Even work that has always taken the same time can start a little late.
static const uint64_t JITTER_US = 300;
// A game that answers later than this was loading, or had nothing to draw.
static const uint64_t PAUSE_US = 100000;

enum { MEAN_OVER_FRAMES = 64 };

static uint64_t compose_lead_us(const struct schedule *schedule) {
	return allowance_us(&schedule->compose) + JITTER_US + schedule->display.lead_us;
}

uint64_t schedule_wake_lead_us(const struct schedule *schedule) {
	return allowance_us(&schedule->game) + compose_lead_us(schedule);
}

/* A picture sent later than this before a refresh cannot make it. */
static uint64_t least_lead_us(const struct schedule *schedule) {
	uint64_t step_us = schedule->refresh.period_us / LEAD_STEPS_A_REFRESH;
	return allowance_least_us(&schedule->compose) + later(schedule->display.lead_us, step_us) -
		step_us;
}

/* Planning */

/*
 * Drawing early shows a frame two refreshes after its wake, so a lead near that gains nothing. A
 * change between the two orders can repeat a picture, so the limit differs each way.
 */
enum earliness schedule_earliness(
	const struct schedule *schedule, bool draw_late, uint64_t now_us) {
	uint64_t period_us = schedule->refresh.period_us;
	if (!draw_late) {
		return EARLY_BY_SETTING;
	}
	if (!refresh_is_known(&schedule->refresh, now_us)) {
		return EARLY_WITHOUT_BEAT;
	}
	if (display_lead_is_full(&schedule->display, period_us)) {
		return EARLY_AFTER_MISS;
	}
	uint64_t longest_us = schedule->is_late ? period_us * 7 / 4 : period_us * 3 / 2;
	uint64_t work_us = allowance_least_us(&schedule->game) + allowance_least_us(&schedule->compose);
	return work_us < period_us && schedule_wake_lead_us(schedule) < longest_us
		? NOT_EARLY
		: EARLY_FOR_SLOW_GAME;
}

/*
 * The wake moves earlier at once, but later only by a sliver each frame. So a game is woken at
 * every refresh, whatever it misses, and one that is slower than the display never waits.
 */
static uint64_t next_wake_us(const struct schedule *schedule, uint64_t now_us) {
	uint64_t period_us = schedule->refresh.period_us;
	uint64_t lead_us = schedule_wake_lead_us(schedule);
	uint64_t soonest_us = schedule->woken_us + period_us / 2;
	uint64_t latest_us = schedule->woken_us + period_us + period_us / LEAD_STEPS_A_REFRESH;
	uint64_t ideal_us = refresh_after_us(&schedule->refresh, soonest_us + lead_us) - lead_us;
	return later(now_us, earlier(ideal_us, latest_us));
}

/* A picture with little hope of the coming refresh still tries for it. */
static uint64_t next_compose_us(const struct schedule *schedule, uint64_t now_us) {
	// To wait would give up every other refresh of a display that takes one picture at a time.
	if (compose_lead_us(schedule) >= schedule->refresh.period_us ||
		schedule->drawn.aim_us > now_us) {
		return now_us;
	}
	uint64_t deadline_us = refresh_after_us(&schedule->refresh, now_us + least_lead_us(schedule)) -
		compose_lead_us(schedule);
	// A frame whose refresh passed while the display was busy makes way for the next.
	bool is_newest = schedule->drawn.input_us && !schedule->drawn.aim_us &&
		schedule->next_frame_us > deadline_us;
	return is_newest ? now_us : later(now_us, deadline_us);
}

struct schedule_plan schedule_plan(
	struct schedule *schedule, struct schedule_facts facts, uint64_t now_us) {
	bool can_compose = facts.display_ready && facts.picture_stale;
	schedule->is_late = schedule_earliness(schedule, facts.draw_late, now_us) == NOT_EARLY;
	if (!schedule->is_late) {
		schedule->compose_us = can_compose ? now_us : 0;
		schedule->wake_us = 0;
		// A game that was woken late would lose a frame if it now had to wait for the display.
		bool keeps_pace = schedule->was_woken_late && refresh_is_known(&schedule->refresh, now_us);
		bool wakes = facts.game_waits && (facts.display_ready || keeps_pace);
		return (struct schedule_plan){
			.compose_us = can_compose ? now_us : NEVER, .wake_us = wakes ? now_us : NEVER};
	}
	// A plan stands, or a timer that is late would put its work off to the refresh after.
	if (!can_compose || !schedule->compose_us) {
		schedule->compose_us = can_compose ? next_compose_us(schedule, now_us) : 0;
	}
	if (!facts.game_waits || !schedule->wake_us) {
		schedule->wake_us = facts.game_waits ? next_wake_us(schedule, now_us) : 0;
	}
	return (struct schedule_plan){.compose_us = can_compose ? schedule->compose_us : NEVER,
		.wake_us = facts.game_waits ? schedule->wake_us : NEVER};
}

/* Learning */

/* Input that came since the last reading has waited half of that time, on average. */
static uint64_t mean_input_us(uint64_t last_read_us, uint64_t read_us) {
	return read_us - last_read_us < PAUSE_US ? last_read_us + (read_us - last_read_us) / 2
											 : read_us;
}

void schedule_woke_game(struct schedule *schedule, uint64_t now_us) {
	// From the planned time, so that our own lateness is allowed for.
	uint64_t woken_us = schedule->wake_us ? schedule->wake_us : now_us;
	if (!schedule->drawing.input_us) {
		schedule->drawing.input_us = mean_input_us(schedule->woken_us, woken_us);
		schedule->drawing.was_late = schedule->is_late;
		schedule->drawing.aim_us = schedule->wake_us
			? refresh_after_us(
				  &schedule->refresh, woken_us + schedule_wake_lead_us(schedule) - JITTER_US)
			: 0;
	}
	schedule->woken_us = woken_us;
	schedule->was_woken_late = schedule->is_late;
	schedule->wake_us = 0;
}

void schedule_game_drew(struct schedule *schedule, bool waits, uint64_t now_us) {
	bool was_woken = schedule->drawing.input_us != 0;
	uint64_t began_us = was_woken ? schedule->woken_us : schedule->drew_us;
	uint64_t cost_us = now_us - began_us;
	if (cost_us >= PAUSE_US) {
		schedule->drawn = (struct game_frame){.input_us = now_us};
	} else if (was_woken) {
		allowance_add(&schedule->game, cost_us);
		schedule->drawn = schedule->drawing;
	} else {
		schedule->drawn =
			(struct game_frame){.input_us = mean_input_us(began_us - cost_us, began_us)};
	}
	if (schedule->drawn.aim_us && now_us > schedule->drawn.aim_us) {
		schedule->missed_count++;
		schedule->drawn.aim_us = 0;
	}
	bool is_paced = was_woken && waits && schedule->refresh.period_us;
	schedule->next_frame_us = (is_paced ? next_wake_us(schedule, now_us) : now_us) + cost_us;
	schedule->drawing = (struct game_frame){0};
	schedule->drew_us = now_us;
	schedule->compose_us = 0;
}

/* The refresh that a picture which is sent now should make, or 0 if there is no telling. */
static uint64_t aim_us(const struct schedule *schedule, uint64_t now_us) {
	if (!refresh_is_known(&schedule->refresh, now_us)) {
		return 0;
	}
	if (!schedule->is_late) {
		return refresh_after_us(&schedule->refresh, now_us + schedule->refresh.period_us * 3 / 4);
	}
	return schedule->drawn.aim_us > now_us
		? schedule->drawn.aim_us
		: refresh_after_us(&schedule->refresh, now_us + schedule->display.lead_us);
}

void schedule_composed(struct schedule *schedule, uint32_t serial, uint64_t now_us) {
	allowance_add(&schedule->compose, now_us - schedule->compose_us);
	schedule->in_flight[serial % IN_FLIGHT_MAX] = (struct composed){.serial = serial,
		.sent_us = now_us,
		.aim_us = aim_us(schedule, now_us),
		.was_late = schedule->is_late || schedule->drawn.was_late,
		.input_us = schedule->drawn.input_us};
	schedule->drawn = (struct game_frame){0};
	schedule->compose_us = 0;
}

/*
 * A display whose rate varies shows a late picture only a little late, and that counts too. A gap
 * of several refreshes is a pause, which drawing early would not have hidden.
 */
static void learn_lead(struct schedule *schedule, const struct composed *composed) {
	struct display_lead *display = &schedule->display;
	uint64_t period_us = schedule->refresh.period_us;
	uint64_t shown_us = schedule->refresh.last_us;
	uint64_t gap_us = composed->input_us ? shown_us - schedule->frame_shown_us : 0;
	bool has_missed = shown_us > composed->aim_us + JITTER_US;
	bool repeats = gap_us > period_us + JITTER_US && gap_us < period_us * 7 / 2;
	uint64_t margin_us =
		composed->aim_us - earlier(composed->aim_us, composed->sent_us + JITTER_US);
	schedule->missed_count += has_missed && composed->input_us;
	if (!has_missed && !repeats) {
		display_lead_note_hit(display, composed->was_late ? margin_us : 0, period_us);
	} else if (composed->was_late) {
		display_lead_note_miss(display, has_missed ? margin_us : 0, period_us);
	} else {
		display_lead_note_spike(display, period_us);
	}
}

static void report(struct schedule *schedule, uint64_t input_us, uint64_t shown_us) {
	uint64_t period_us = schedule->refresh.period_us;
	uint64_t gap_us = shown_us - schedule->frame_shown_us;
	if (gap_us > period_us && gap_us < 2 * PAUSE_US) {
		schedule->repeated_count += (gap_us - period_us / 2) / period_us;
	}
	schedule->frame_shown_us = shown_us;
	schedule->shown_count++;
	schedule->finger_to_glass_us += ((double)(shown_us - input_us) - schedule->finger_to_glass_us) /
		(double)earlier(schedule->shown_count, MEAN_OVER_FRAMES);
}

void schedule_shown(
	struct schedule *schedule, uint32_t serial, uint64_t shown_us, uint64_t period_us) {
	refresh_note(&schedule->refresh, shown_us, period_us);
	const struct composed *composed = &schedule->in_flight[serial % IN_FLIGHT_MAX];
	if (composed->serial != serial || !composed->aim_us || !period_us) {
		return;
	}
	learn_lead(schedule, composed);
	if (composed->input_us && shown_us > composed->input_us) {
		report(schedule, composed->input_us, shown_us);
	}
}
