#include "compositor/output/schedule.h"

// Even work that has always taken the same time can start a little late.
static const uint64_t JITTER_US = 300;
// A game that answers later than this was loading, or had nothing to draw.
static const uint64_t PAUSE_US = 100000;
static const double OVERRUNS_MOST = 0.05;

enum { MEAN_OVER_FRAMES = 64 };

static uint64_t compose_lead_us(const struct schedule *schedule) {
	return allowance_us(&schedule->compose) + JITTER_US + schedule->display.lead_us;
}

static uint64_t wake_lead_us(const struct schedule *schedule) {
	return allowance_us(&schedule->game) + compose_lead_us(schedule);
}

/* A picture sent later than this before a refresh cannot make it. */
static uint64_t least_lead_us(const struct schedule *schedule) {
	uint64_t step_us = schedule->refresh.period_us / LEAD_STEPS_A_REFRESH;
	return allowance_least_us(&schedule->compose) + later(schedule->display.lead_us, step_us) -
		step_us;
}

/* Planning */

/* A game that often overruns a refresh needs the spare one that the early order leaves it. */
bool schedule_can_be_late(const struct schedule *schedule, uint64_t now_us) {
	return refresh_is_known(&schedule->refresh, now_us) &&
		allowance_share_over(&schedule->game, allowance_least_us(&schedule->compose),
			schedule->refresh.period_us) < OVERRUNS_MOST;
}

/*
 * The wake moves earlier at once, but later only by a sliver each frame. So a game is woken at
 * every refresh, whatever it misses, and one that is slower than the display never waits.
 */
static uint64_t next_wake_us(const struct schedule *schedule, uint64_t now_us) {
	uint64_t period_us = schedule->refresh.period_us;
	uint64_t lead_us = wake_lead_us(schedule);
	uint64_t soonest_us = schedule->woken_us + period_us / 4;
	uint64_t latest_us = schedule->woken_us + period_us + period_us / LEAD_STEPS_A_REFRESH;
	uint64_t ideal_us = refresh_after_us(&schedule->refresh, soonest_us + lead_us) - lead_us;
	return later(now_us, earlier(ideal_us, latest_us));
}

/* A picture with little hope of the coming refresh still tries for it. */
static uint64_t next_compose_us(const struct schedule *schedule, uint64_t now_us) {
	// To wait would give up every other refresh of a display that takes one picture at a time.
	if (compose_lead_us(schedule) >= schedule->refresh.period_us) {
		return now_us;
	}
	uint64_t deadline_us = refresh_after_us(&schedule->refresh, now_us + least_lead_us(schedule)) -
		compose_lead_us(schedule);
	bool is_newest = schedule->drawn.input_us && schedule->next_frame_us > deadline_us;
	return is_newest ? now_us : later(now_us, deadline_us);
}

struct schedule_plan schedule_plan(
	struct schedule *schedule, struct schedule_facts facts, uint64_t now_us) {
	bool can_compose = facts.display_ready && facts.picture_stale;
	if (!facts.draw_late || !schedule_can_be_late(schedule, now_us)) {
		schedule->compose_us = can_compose ? now_us : 0;
		schedule->wake_us = 0;
		return (struct schedule_plan){.compose_us = can_compose ? now_us : NEVER,
			.wake_us = facts.display_ready && facts.game_waits ? now_us : NEVER};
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
		schedule->drawing.aim_us = schedule->wake_us
			? refresh_after_us(&schedule->refresh, woken_us + wake_lead_us(schedule) - JITTER_US)
			: 0;
	}
	schedule->woken_us = woken_us;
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
	if (schedule->drawn.aim_us && now_us + least_lead_us(schedule) > schedule->drawn.aim_us) {
		schedule->missed_count++;
		schedule->drawn.aim_us = 0;
	}
	bool is_paced = was_woken && waits && schedule->refresh.period_us;
	schedule->next_frame_us = (is_paced ? next_wake_us(schedule, now_us) : now_us) + cost_us;
	schedule->drawing = (struct game_frame){0};
	schedule->drew_us = now_us;
	schedule->compose_us = 0;
}

void schedule_composed(struct schedule *schedule, uint32_t serial, uint64_t now_us) {
	allowance_add(&schedule->compose, now_us - schedule->compose_us);
	schedule->in_flight[serial % IN_FLIGHT_MAX] =
		(struct composed){.serial = serial, .sent_us = now_us, .frame = schedule->drawn};
	schedule->drawn = (struct game_frame){0};
	schedule->compose_us = 0;
}

static void report(struct schedule *schedule, struct game_frame frame, uint64_t shown_us) {
	schedule->shown_count++;
	schedule->missed_count +=
		frame.aim_us && shown_us > frame.aim_us + schedule->refresh.period_us / 2;
	schedule->finger_to_glass_us +=
		((double)(shown_us - frame.input_us) - schedule->finger_to_glass_us) /
		(double)earlier(schedule->shown_count, MEAN_OVER_FRAMES);
}

void schedule_shown(
	struct schedule *schedule, uint32_t serial, uint64_t shown_us, uint64_t period_us) {
	refresh_note(&schedule->refresh, shown_us, period_us);
	const struct composed *composed = &schedule->in_flight[serial % IN_FLIGHT_MAX];
	if (composed->serial != serial || !refresh_is_known(&schedule->refresh, composed->sent_us)) {
		return;
	}
	display_lead_learn(
		&schedule->display, shown_us - earlier(shown_us, composed->sent_us), period_us);
	if (composed->frame.input_us && shown_us > composed->frame.input_us) {
		report(schedule, composed->frame, shown_us);
	}
}
