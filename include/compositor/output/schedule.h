/*
 * When to wake the game and when to compose, so that each refresh shows the newest input:
 *
 *   wake --- the game draws --- we compose --- the display's own lead --- refresh
 */
#pragma once

#include "compositor/output/allowance.h"
#include "compositor/output/display_lead.h"
#include "compositor/output/refresh.h"
#include "core/base/event.h"

/* A frame of the game's. A zeroed one stands for none. */
struct game_frame {
	uint64_t input_us; // the mean time of the input that it is the first to show
	uint64_t aim_us;   // the refresh that it was woken for; 0 if it keeps its own pace
	bool was_late;     // its wake was put off
};

enum { IN_FLIGHT_MAX = 4 };

struct schedule {
	struct refresh refresh;
	struct allowance game, compose;
	struct display_lead display;

	bool is_late, was_woken_late; // by the last plan
	uint64_t woken_us, drew_us;
	struct game_frame drawing, drawn; // `drawn` waits to be composed
	uint64_t next_frame_us;           // when one after `drawn` is expected
	uint64_t wake_us, compose_us;     // as planned; 0 if not
	struct composed {
		uint32_t serial;
		bool was_late;
		uint64_t sent_us, aim_us;
		uint64_t input_us; // as in struct game_frame
	} in_flight[IN_FLIGHT_MAX];

	// These only report.
	uint64_t shown_count, missed_count, repeated_count;
	uint64_t frame_shown_us;
	double finger_to_glass_us;
};

struct schedule_facts {
	bool draw_late;     // the setting
	bool display_ready; // it has taken the last picture
	bool picture_stale;
	bool game_waits; // for a frame callback
};

/* NEVER for what is not to be done. A time that has passed means now. */
struct schedule_plan {
	uint64_t compose_us, wake_us;
};

/* Why both are done as soon as the display is ready, which shows a frame a refresh later. */
enum earliness {
	NOT_EARLY,
	EARLY_BY_SETTING,
	EARLY_WITHOUT_BEAT,
	EARLY_AFTER_MISS,
	EARLY_FOR_SLOW_GAME,
};

enum earliness schedule_earliness(const struct schedule *schedule, bool draw_late, uint64_t now_us);
/* How long before a refresh the game is woken, while drawing late. */
uint64_t schedule_wake_lead_us(const struct schedule *schedule);
/* Ask again after each of the calls below, and when a fact changes. */
struct schedule_plan schedule_plan(
	struct schedule *schedule, struct schedule_facts facts, uint64_t now_us);

void schedule_woke_game(struct schedule *schedule, uint64_t now_us);
/* `waits` says whether it asked for a frame callback. */
void schedule_game_drew(struct schedule *schedule, bool waits, uint64_t now_us);
void schedule_composed(struct schedule *schedule, uint32_t serial, uint64_t now_us);
/* A period of 0 stands for a display that states none. */
void schedule_shown(
	struct schedule *schedule, uint32_t serial, uint64_t shown_us, uint64_t period_us);
