/* A game, a compositor and a display in simulated time, each with a sequence of costs. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "compositor/output/schedule.h"

enum { PERIOD_US = 16667, SECOND_US = 1000000 };

enum beat { BEAT_STEADY, BEAT_UNSTATED, BEAT_VARIABLE };

struct world {
	uint64_t (*cost_us)(uint64_t frame); // NULL: steady_cost_us
	uint64_t steady_cost_us, compose_us, display_lead_us, period_us;
	enum beat beat;
	bool is_off, is_unsynchronised;

	struct schedule schedule;
	uint64_t now_us, frame;
	uint64_t done_us, read_us;          // of the frame being drawn; NEVER while the game waits
	uint64_t drawn_read_us;             // of the one that waits to be composed, or 0
	uint64_t shows_us, showing_read_us; // of the one that the display has
	uint64_t last_shown_us, last_read_us;
	uint32_t serial;
};

struct outcome {
	double drawn_fps, shown_fps;
	int repeated;      // refreshes that showed the last picture again
	double latency_ms; // from the game's reading of its input to the glass, on average
};

static void begin_frame(struct world *world) {
	world->read_us = world->now_us;
	world->done_us =
		world->now_us + (world->cost_us ? world->cost_us(world->frame) : world->steady_cost_us);
	world->frame++;
}

static struct world make(struct world world) {
	world.period_us = world.period_us ? world.period_us : PERIOD_US;
	world.compose_us = world.compose_us ? world.compose_us : 500;
	world.now_us = 5 * SECOND_US + 1234;
	world.shows_us = NEVER;
	begin_frame(&world);
	return world;
}

static void compose(struct world *world) {
	world->now_us += world->compose_us;
	schedule_composed(&world->schedule, ++world->serial, world->now_us);
	uint64_t ready_us = world->now_us + world->display_lead_us;
	world->shows_us = world->beat == BEAT_VARIABLE
		? later(ready_us, world->last_shown_us + world->period_us)
		: (ready_us / world->period_us + 1) * world->period_us;
	world->showing_read_us = world->drawn_read_us;
	world->drawn_read_us = 0;
}

static void finish_frame(struct world *world) {
	schedule_game_drew(&world->schedule, !world->is_unsynchronised, world->now_us);
	world->drawn_read_us = world->read_us;
	world->done_us = NEVER;
	if (world->is_unsynchronised) {
		begin_frame(world);
	}
}

static struct schedule_plan plan(struct world *world) {
	return schedule_plan(&world->schedule,
		(struct schedule_facts){.draw_late = !world->is_off,
			.display_ready = world->shows_us == NEVER,
			.picture_stale = world->drawn_read_us != 0,
			.game_waits = world->done_us == NEVER},
		world->now_us);
}

static struct outcome run(struct world *world, double seconds) {
	uint64_t end_us = world->now_us + (uint64_t)(seconds * SECOND_US);
	uint64_t first_frame = world->frame, shown = 0, latency_us = 0;
	int repeated = 0;
	while (world->now_us < end_us) {
		struct schedule_plan due = plan(world);
		uint64_t next_us =
			earlier(earlier(due.wake_us, due.compose_us), earlier(world->done_us, world->shows_us));
		assert_true(next_us != NEVER);
		world->now_us = later(world->now_us, next_us);
		if (next_us == world->shows_us) {
			schedule_shown(&world->schedule, world->serial, next_us,
				world->beat == BEAT_UNSTATED ? 0 : world->period_us);
			shown++;
			if (world->last_shown_us) {
				repeated += (int)((next_us - world->last_shown_us) / world->period_us) - 1;
			}
			latency_us += next_us - world->showing_read_us;
			world->last_shown_us = next_us;
			world->shows_us = NEVER;
		} else if (next_us == world->done_us) {
			finish_frame(world);
		} else if (next_us == due.wake_us) {
			schedule_woke_game(&world->schedule, world->now_us);
			begin_frame(world);
		} else {
			compose(world);
		}
	}
	return (struct outcome){(double)(world->frame - first_frame) / seconds, (double)shown / seconds,
		repeated, (double)latency_us / (double)shown / 1000};
}

static struct outcome settled(struct world wanted) {
	struct world world = make(wanted);
	run(&world, 5);
	return run(&world, 20);
}

static struct outcome settled_when_off(struct world wanted) {
	wanted.is_off = true;
	return settled(wanted);
}

static uint64_t scatter(uint64_t frame, uint64_t range) {
	uint64_t mixed = (frame + 1) * 0x9e3779b97f4a7c15U;
	return ((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 32) % range;
}

static uint64_t uneven(uint64_t frame) {
	return 2000 + scatter(frame, 11000);
}

static uint64_t around_a_refresh(uint64_t frame) {
	return 10000 + scatter(frame, 14000);
}

static uint64_t sometimes_over(uint64_t frame) {
	return 5000 + scatter(frame, 11600);
}

static uint64_t a_spike_each_second(uint64_t frame) {
	return frame % 60 ? 3000 : 12000;
}

static uint64_t two_hiccups(uint64_t frame) {
	return frame == 330 || frame == 360 ? 40000 : 3000;
}

static uint64_t a_spike_every_two_seconds(uint64_t frame) {
	return frame % 130 ? 3000 : 12000;
}

static void a_steady_game_is_woken_just_in_time(void **state) {
	const uint64_t periods_us[] = {33333, PERIOD_US, 8333, 4167};
	for (size_t i = 0; i < sizeof periods_us / sizeof *periods_us; i++) {
		for (uint64_t cost_us = 200; cost_us + 500 < periods_us[i]; cost_us += periods_us[i] / 6) {
			uint64_t period_us = periods_us[i];
			struct outcome got =
				settled((struct world){.steady_cost_us = cost_us, .period_us = period_us});
			uint64_t limit_us = cost_us + period_us / 16 + 900;
			assert_true(got.latency_ms * 1000 < (double)limit_us);
			assert_true(got.shown_fps > 0.999 * SECOND_US / (double)period_us);
			assert_true(got.drawn_fps < 1.001 * SECOND_US / (double)period_us);
		}
	}
}

static void switched_off_a_frame_takes_two_refreshes(void **state) {
	struct outcome got = settled_when_off((struct world){.steady_cost_us = 3000});
	assert_float_equal(got.latency_ms, 33.3, 0.1);
}

static void expect_no_loss(struct world world) {
	struct outcome late = settled(world), off = settled_when_off(world);
	assert_true(late.drawn_fps >= off.drawn_fps * 0.999);
	assert_true(late.shown_fps >= off.shown_fps * 0.99);
	assert_true(late.latency_ms <= off.latency_ms + 0.1);
}

static void no_game_loses_frame_rate(void **state) {
	for (uint64_t cost_us = 500; cost_us < 250000; cost_us += cost_us / 5) {
		expect_no_loss((struct world){.steady_cost_us = cost_us});
		expect_no_loss((struct world){.steady_cost_us = cost_us, .compose_us = 9000});
		expect_no_loss((struct world){.steady_cost_us = cost_us, .is_unsynchronised = true});
	}
	expect_no_loss((struct world){.cost_us = uneven});
	expect_no_loss((struct world){.cost_us = sometimes_over});
	expect_no_loss((struct world){.cost_us = a_spike_each_second});
	expect_no_loss((struct world){.cost_us = a_spike_every_two_seconds});
	expect_no_loss((struct world){.cost_us = around_a_refresh});
	expect_no_loss((struct world){.cost_us = uneven, .is_unsynchronised = true});
}

static void an_unsynchronised_game_shows_its_newest_frame(void **state) {
	struct outcome got = settled((struct world){.steady_cost_us = 2000, .is_unsynchronised = true});
	assert_true(got.latency_ms < 6);
}

static void a_jump_in_cost_misses_one_refresh_and_a_fall_is_followed_slowly(void **state) {
	struct world world = make((struct world){.steady_cost_us = 3000});
	run(&world, 5);
	uint64_t missed = world.schedule.missed_count;
	world.steady_cost_us = 11000;
	assert_true(run(&world, 2).shown_fps >= 59.5);
	assert_int_equal(world.schedule.missed_count, missed + 1);
	world.steady_cost_us = 3000;
	assert_true(run(&world, 3).latency_ms > 11);
	assert_true(run(&world, 3).shown_fps >= 59.5);
	assert_true(run(&world, 1).latency_ms < 5);
}

static void two_hiccups_are_soon_forgotten(void **state) {
	struct world world = make((struct world){.steady_cost_us = 3000});
	run(&world, 5);
	world.cost_us = two_hiccups;
	run(&world, 2.5);
	assert_true(run(&world, 1).latency_ms < 5);
}

/* The GPU's work, or a host that composes before its refresh. */
static void a_lead_that_only_misses_reveal_is_learned(void **state) {
	for (uint64_t lead_us = 1000; lead_us < 15000; lead_us += 1700) {
		struct outcome got =
			settled((struct world){.steady_cost_us = 3000, .display_lead_us = lead_us});
		assert_true(got.latency_ms * 1000 < (double)lead_us + 3500 + PERIOD_US / 16.0 + 200);
		assert_true(got.shown_fps > 59.7);
	}
}

static int repeated_in_a_minute(struct world wanted) {
	struct world world = make(wanted);
	return run(&world, 60).repeated;
}

static uint64_t nearly_steady(uint64_t frame) {
	return 2500 + scatter(frame, 1000);
}

static void a_minutes_drag_repeats_at_most_four_pictures_more_than_drawing_early(void **state) {
	const struct world games[] = {{.steady_cost_us = 1000}, {.steady_cost_us = 3000},
		{.steady_cost_us = 8000}, {.cost_us = nearly_steady},
		{.steady_cost_us = 2000, .is_unsynchronised = true}};
	for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
		for (uint64_t lead_us = 0; lead_us <= 9000; lead_us += 500) {
			struct world late = games[i], early = games[i];
			late.display_lead_us = early.display_lead_us = lead_us;
			early.is_off = true;
			assert_in_range(repeated_in_a_minute(late), 0, repeated_in_a_minute(early) + 4);
		}
	}
}

static uint64_t cold_at_first(uint64_t frame) {
	return frame < 8 ? 9000 : 3000;
}

static void the_margins_are_learned_within_the_first_second(void **state) {
	for (uint64_t lead_us = 0; lead_us <= 6000; lead_us += 3000) {
		struct world world =
			make((struct world){.cost_us = cold_at_first, .display_lead_us = lead_us});
		run(&world, 0.7);
		assert_in_range(run(&world, 0.3).latency_ms * 1000, 0, lead_us + 5000);
	}
}

static void a_display_that_changes_its_need_is_followed_both_ways(void **state) {
	struct world world = make((struct world){.steady_cost_us = 3000});
	run(&world, 10);
	world.display_lead_us = 6000;
	assert_in_range(run(&world, 60).repeated, 1, 4);
	assert_true(run(&world, 1).latency_ms < 11);
	world.display_lead_us = 0;
	assert_int_equal(run(&world, 240).repeated, 0);
	assert_true(run(&world, 1).latency_ms < 5);
}

static void a_displays_hiccup_is_soon_forgotten(void **state) {
	struct world world = make((struct world){.steady_cost_us = 3000});
	for (int hiccup = 0; hiccup < 5; hiccup++) {
		run(&world, 5);
		world.display_lead_us = 12000;
		run(&world, 0.03);
		world.display_lead_us = 0;
		run(&world, 5);
		assert_true(run(&world, 1).latency_ms < 5);
	}
}

/* The second that begins one second after the display has needed `spike_us` for a while. */
static struct outcome after_spike(struct world wanted, uint64_t spike_us, double seconds) {
	struct world world = make(wanted);
	run(&world, 5);
	world.display_lead_us = spike_us;
	run(&world, seconds);
	world.display_lead_us = wanted.display_lead_us;
	run(&world, 1);
	return run(&world, 1);
}

static void a_gpus_spike_costs_no_frames_a_second_later(void **state) {
	struct world world = {.steady_cost_us = 3000, .display_lead_us = 8000};
	assert_in_range(after_spike(world, 18000, 0.3).shown_fps, 59, 61);
	for (uint64_t seed = 0; seed < 1000; seed += 5) {
		uint64_t period_us = SECOND_US / (60 + 30 * scatter(seed, 3));
		world = (struct world){.period_us = period_us,
			.steady_cost_us = 500 + scatter(seed + 1, period_us * 3 / 2),
			.display_lead_us = scatter(seed + 2, period_us * 3 / 4)};
		uint64_t spike_us = world.display_lead_us + scatter(seed + 3, 3 * period_us);
		double seconds = 0.1 + (double)scatter(seed + 4, 20) / 10;
		struct outcome late = after_spike(world, spike_us, seconds);
		world.is_off = true;
		// A second's count can be one short at its ends, and one more when the lead is tried anew.
		assert_in_range(late.shown_fps + 2, after_spike(world, spike_us, seconds).shown_fps, 200);
	}
}

static void without_a_beat_nothing_waits(void **state) {
	struct world unstated = {.steady_cost_us = 3000, .beat = BEAT_UNSTATED};
	assert_float_equal(settled(unstated).latency_ms, settled_when_off(unstated).latency_ms, 0);
	for (uint64_t cost_us = 3000; cost_us < 40000; cost_us += 1500) {
		expect_no_loss((struct world){.steady_cost_us = cost_us, .beat = BEAT_VARIABLE});
	}
	expect_no_loss((struct world){.cost_us = around_a_refresh, .beat = BEAT_VARIABLE});
}

static void idle_plans_nothing_and_a_hidden_window_stops_its_game(void **state) {
	struct world world = make((struct world){.steady_cost_us = 3000});
	run(&world, 1);
	struct schedule_facts facts = {.draw_late = true, .display_ready = true};
	struct schedule_plan due = schedule_plan(&world.schedule, facts, world.now_us);
	assert_int_equal(earlier(due.compose_us, due.wake_us), NEVER);
	facts = (struct schedule_facts){.draw_late = true, .picture_stale = true, .game_waits = true};
	due = schedule_plan(&world.schedule, facts, world.now_us + SECOND_US + PERIOD_US);
	assert_int_equal(earlier(due.compose_us, due.wake_us), NEVER);
}

static void the_estimate_adds_half_a_frame_to_the_time_from_wake_to_glass(void **state) {
	for (int is_off = 0; is_off < 2; is_off++) {
		struct world world = make((struct world){.steady_cost_us = 3000, .is_off = is_off});
		run(&world, 10);
		double expected_us = run(&world, 1).latency_ms * 1000 + PERIOD_US / 2.0;
		assert_float_equal(world.schedule.finger_to_glass_us, expected_us, 100);
	}
}

static void the_delay_has_settled_within_the_first_second(void **state) {
	for (uint64_t lead_us = 0; lead_us <= 6000; lead_us += 3000) {
		struct world wanted = {.steady_cost_us = 3000, .display_lead_us = lead_us};
		struct world world = make(wanted);
		run(&world, 0.75);
		double next_ms = run(&world, 0.25).latency_ms;
		assert_true(next_ms < settled(wanted).latency_ms + 0.6);
	}
}

static void a_display_that_needs_little_has_settled_in_a_quarter_of_a_second(void **state) {
	for (uint64_t lead_us = 0; lead_us <= 3000; lead_us += 1000) {
		struct world wanted = {.steady_cost_us = 3000, .display_lead_us = lead_us};
		struct world world = make(wanted);
		run(&world, 0.25);
		assert_true(run(&world, 0.25).latency_ms < settled(wanted).latency_ms + 0.6);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_delay_has_settled_within_the_first_second),
		cmocka_unit_test(a_display_that_needs_little_has_settled_in_a_quarter_of_a_second),
		cmocka_unit_test(a_steady_game_is_woken_just_in_time),
		cmocka_unit_test(switched_off_a_frame_takes_two_refreshes),
		cmocka_unit_test(no_game_loses_frame_rate),
		cmocka_unit_test(an_unsynchronised_game_shows_its_newest_frame),
		cmocka_unit_test(a_jump_in_cost_misses_one_refresh_and_a_fall_is_followed_slowly),
		cmocka_unit_test(two_hiccups_are_soon_forgotten),
		cmocka_unit_test(a_lead_that_only_misses_reveal_is_learned),
		cmocka_unit_test(a_minutes_drag_repeats_at_most_four_pictures_more_than_drawing_early),
		cmocka_unit_test(the_margins_are_learned_within_the_first_second),
		cmocka_unit_test(a_display_that_changes_its_need_is_followed_both_ways),
		cmocka_unit_test(a_displays_hiccup_is_soon_forgotten),
		cmocka_unit_test(a_gpus_spike_costs_no_frames_a_second_later),
		cmocka_unit_test(without_a_beat_nothing_waits),
		cmocka_unit_test(idle_plans_nothing_and_a_hidden_window_stops_its_game),
		cmocka_unit_test(the_estimate_adds_half_a_frame_to_the_time_from_wake_to_glass),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
