/* A game, a compositor and a display in simulated time, each with a sequence of costs. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../host/hardware.h"
#include "compositor/output/schedule.h"

enum { PERIOD_US = 16667, SECOND_US = 1000000 };

struct context {
	uint64_t (*cost_us)(uint64_t frame); // NULL: steady_cost_us
	uint64_t steady_cost_us, compose_us;
	struct hardware display;
	bool states_no_period, is_off, is_unsynchronised;

	struct schedule schedule;
	uint64_t now_us, frame;
	uint64_t done_us, read_us;          // of the frame being drawn; NEVER while the game waits
	uint64_t drawn_read_us;             // of the one that waits to be composed, or 0
	uint64_t shows_us, showing_read_us; // of the one that the display has
	uint64_t last_shown_us;
	uint32_t serial;
};

struct outcome {
	double drawn_fps, shown_fps;
	int repeated;      // refreshes that showed the last picture again
	double latency_ms; // from the game's reading of its input to the glass, on average
};

static void begin_frame(struct context *context) {
	context->read_us = context->now_us;
	context->done_us = context->now_us +
		(context->cost_us ? context->cost_us(context->frame) : context->steady_cost_us);
	context->frame++;
}

static struct context make(struct context context) {
	context.display.period_us = context.display.period_us ? context.display.period_us : PERIOD_US;
	context.compose_us = context.compose_us ? context.compose_us : 500;
	context.now_us = 5 * SECOND_US + 1234;
	context.shows_us = NEVER;
	begin_frame(&context);
	return context;
}

static void compose(struct context *context) {
	context->now_us += context->compose_us;
	schedule_composed(&context->schedule, ++context->serial, context->now_us);
	context->shows_us = hardware_flip(&context->display, context->now_us);
	context->showing_read_us = context->drawn_read_us;
	context->drawn_read_us = 0;
}

static void finish_frame(struct context *context) {
	schedule_game_drew(&context->schedule, !context->is_unsynchronised, context->now_us);
	context->drawn_read_us = context->read_us;
	context->done_us = NEVER;
	if (context->is_unsynchronised) {
		begin_frame(context);
	}
}

static struct schedule_plan plan(struct context *context) {
	return schedule_plan(&context->schedule,
		(struct schedule_facts){.draw_late = !context->is_off,
			.display_ready = context->shows_us == NEVER,
			.picture_stale = context->drawn_read_us != 0,
			.game_waits = context->done_us == NEVER},
		context->now_us);
}

static struct outcome run(struct context *context, double seconds) {
	uint64_t end_us = context->now_us + (uint64_t)(seconds * SECOND_US);
	uint64_t first_frame = context->frame, shown = 0, latency_us = 0;
	uint64_t since_us = context->last_shown_us ? context->last_shown_us : context->now_us;
	int repeated = 0;
	while (context->now_us < end_us) {
		struct schedule_plan due = plan(context);
		uint64_t next_us = earlier(
			earlier(due.wake_us, due.compose_us), earlier(context->done_us, context->shows_us));
		assert_true(next_us != NEVER);
		context->now_us = later(context->now_us, next_us);
		if (next_us != context->done_us) {
			context->now_us += hardware_lateness_us(&context->display);
		}
		if (next_us == context->shows_us) {
			schedule_shown(&context->schedule, context->serial, next_us,
				context->states_no_period ? 0 : context->display.period_us);
			shown++;
			if (context->last_shown_us) {
				repeated +=
					(int)((next_us - context->last_shown_us) / context->display.period_us) - 1;
			}
			latency_us += next_us - context->showing_read_us;
			context->last_shown_us = next_us;
			context->shows_us = NEVER;
		} else if (next_us == context->done_us) {
			finish_frame(context);
		} else if (next_us == due.wake_us) {
			schedule_woke_game(&context->schedule, context->now_us);
			begin_frame(context);
		} else {
			compose(context);
		}
	}
	return (struct outcome){(double)(context->frame - first_frame) / seconds,
		(double)shown * SECOND_US / (double)(context->last_shown_us - since_us), repeated,
		(double)latency_us / (double)shown / 1000};
}

static struct outcome settled(struct context wanted) {
	struct context context = make(wanted);
	run(&context, 5);
	return run(&context, 20);
}

static struct outcome settled_when_off(struct context wanted) {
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
			struct outcome got = settled(
				(struct context){.steady_cost_us = cost_us, .display.period_us = period_us});
			uint64_t limit_us = cost_us + period_us / 16 + 900;
			assert_true(got.latency_ms * 1000 < (double)limit_us);
			assert_true(got.shown_fps > 0.999 * SECOND_US / (double)period_us);
			assert_true(got.drawn_fps < 1.001 * SECOND_US / (double)period_us);
		}
	}
}

static void switched_off_a_frame_takes_two_refreshes(void **state) {
	struct outcome got = settled_when_off((struct context){.steady_cost_us = 3000});
	assert_float_equal(got.latency_ms, 33.3, 0.1);
}

static void expect_no_loss(struct context context) {
	struct outcome late = settled(context), off = settled_when_off(context);
	assert_true(late.drawn_fps >= off.drawn_fps * 0.999);
	assert_true(late.shown_fps >= off.shown_fps * 0.99);
	assert_true(late.latency_ms <= off.latency_ms + 0.1);
}

static void no_game_loses_frame_rate(void **state) {
	for (uint64_t cost_us = 500; cost_us < 250000; cost_us += cost_us / 5) {
		expect_no_loss((struct context){.steady_cost_us = cost_us});
		expect_no_loss((struct context){.steady_cost_us = cost_us, .compose_us = 9000});
		expect_no_loss((struct context){.steady_cost_us = cost_us, .is_unsynchronised = true});
	}
	expect_no_loss((struct context){.cost_us = uneven});
	expect_no_loss((struct context){.cost_us = sometimes_over});
	expect_no_loss((struct context){.cost_us = a_spike_each_second});
	expect_no_loss((struct context){.cost_us = a_spike_every_two_seconds});
	expect_no_loss((struct context){.cost_us = around_a_refresh});
	expect_no_loss((struct context){.cost_us = uneven, .is_unsynchronised = true});
}

static void an_unsynchronised_game_shows_its_newest_frame(void **state) {
	struct outcome got =
		settled((struct context){.steady_cost_us = 2000, .is_unsynchronised = true});
	assert_true(got.latency_ms < 6);
}

static void a_jump_in_cost_misses_one_refresh_and_a_fall_is_followed_slowly(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000});
	run(&context, 5);
	uint64_t missed = context.schedule.missed_count;
	context.steady_cost_us = 11000;
	assert_true(run(&context, 2).repeated == 1);
	assert_int_equal(context.schedule.missed_count, missed + 1);
	context.steady_cost_us = 3000;
	assert_true(run(&context, 3).latency_ms > 11);
	assert_true(run(&context, 3).shown_fps >= 59.5);
	assert_true(run(&context, 1).latency_ms < 5);
}

static void two_hiccups_are_soon_forgotten(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000});
	run(&context, 5);
	context.cost_us = two_hiccups;
	run(&context, 2.5);
	assert_true(run(&context, 1).latency_ms < 5);
}

/* The GPU's work, or a host that composes before its refresh. */
static void a_lead_that_only_misses_reveal_is_learned(void **state) {
	for (uint64_t lead_us = 1000; lead_us < 15000; lead_us += 1700) {
		struct outcome got =
			settled((struct context){.steady_cost_us = 3000, .display.gpu_us = lead_us});
		assert_true(
			got.latency_ms * 1000 < 1.125 * (double)lead_us + 3500 + PERIOD_US / 16.0 + 200);
		assert_true(got.shown_fps > 59.7);
	}
}

static int repeated_in_a_minute(struct context wanted) {
	struct context context = make(wanted);
	return run(&context, 60).repeated;
}

static uint64_t nearly_steady(uint64_t frame) {
	return 2500 + scatter(frame, 1000);
}

static void learning_a_lead_repeats_at_most_three_pictures(void **state) {
	const struct context games[] = {{.steady_cost_us = 1000}, {.steady_cost_us = 3000},
		{.steady_cost_us = 8000}, {.cost_us = nearly_steady},
		{.steady_cost_us = 2000, .is_unsynchronised = true}};
	for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
		for (uint64_t lead_us = 0; lead_us <= 9000; lead_us += 500) {
			struct context late = games[i], early = games[i];
			late.display.gpu_us = early.display.gpu_us = lead_us;
			early.is_off = true;
			assert_in_range(repeated_in_a_minute(late), 0, repeated_in_a_minute(early) + 3);
		}
	}
}

static uint64_t cold_at_first(uint64_t frame) {
	return frame < 8 ? 9000 : 3000;
}

static void the_margins_are_learned_within_the_first_second(void **state) {
	for (uint64_t lead_us = 0; lead_us <= 6000; lead_us += 3000) {
		struct context context =
			make((struct context){.cost_us = cold_at_first, .display.gpu_us = lead_us});
		run(&context, 0.7);
		assert_in_range(run(&context, 0.3).latency_ms * 1000, 0, lead_us + 5000);
	}
}

static void a_display_that_changes_its_need_is_followed_both_ways(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000});
	run(&context, 10);
	context.display.gpu_us = 6000;
	assert_in_range(run(&context, 60).repeated, 1, 4);
	assert_true(run(&context, 1).latency_ms < 6 * 1.125 + 5);
	context.display.gpu_us = 0;
	assert_int_equal(run(&context, 240).repeated, 0);
	assert_true(run(&context, 1).latency_ms < 5);
}

static void hiccup(struct context *context) {
	context->display.gpu_us = 12000;
	run(context, 0.03);
	context->display.gpu_us = 0;
}

static void a_displays_lone_hiccup_is_soon_forgotten(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000});
	for (int i = 0; i < 3; i++) {
		run(&context, 125);
		hiccup(&context);
		run(&context, 1.5);
		assert_true(run(&context, 1).latency_ms < 5);
	}
}

static void hiccups_that_keep_coming_are_allowed_for(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000});
	for (int i = 0; i < 12; i++) {
		run(&context, 5);
		hiccup(&context);
	}
	run(&context, 5);
	context.display.gpu_us = 12000;
	assert_int_equal(run(&context, 1).repeated, 0);
}

static void spike(struct context *context, uint64_t spike_us, double seconds) {
	context->display.spike_us = spike_us;
	context->display.spike_until_us = context->now_us + (uint64_t)(seconds * SECOND_US);
	run(context, seconds);
}

static void a_gpus_spike_costs_no_frames_a_second_later_and_no_delay_soon_after(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000, .display.gpu_us = 8000});
	run(&context, 5);
	double latency_ms = run(&context, 1).latency_ms;
	spike(&context, 18000, 0.3);
	run(&context, 1);
	assert_in_range(run(&context, 1).shown_fps, 59, 61);
	assert_float_equal(run(&context, 1).latency_ms, latency_ms, 0.1);
}

static uint64_t (*const UNEVEN_GAMES[])(uint64_t frame) = {nearly_steady, uneven, around_a_refresh,
	sometimes_over, a_spike_each_second, a_spike_every_two_seconds};

static struct context any_context(uint64_t seed) {
	seed *= 16;
	uint64_t period_us = SECOND_US / (60 + 30 * scatter(seed, 3));
	uint64_t game = scatter(seed + 1, 3 * sizeof UNEVEN_GAMES / sizeof *UNEVEN_GAMES);
	return (struct context){.cost_us = game % 3 ? NULL : UNEVEN_GAMES[game / 3],
		.steady_cost_us = 500 + scatter(seed + 2, period_us * 3 / 2),
		.compose_us = 200 + scatter(seed + 3, 1500),
		.is_unsynchronised = scatter(seed + 4, 6) == 0,
		.display = {.period_us = period_us,
			.gpu_us = scatter(seed + 5, period_us * 3 / 4),
			.noise_share = 0.125 * (double)scatter(seed + 6, 4),
			.late_us = 1000 * scatter(seed + 7, 3),
			.has_governor = scatter(seed + 8, 3) == 0,
			.is_variable = scatter(seed + 9, 5) == 0,
			.dice = seed}};
}

/*
 * A second is worse if it loses over two pictures, or shows older ones than two misses explain.
 * Where drawing early repeats pictures too, chance makes the two runs differ by more.
 */
static bool is_worse(struct outcome late, struct outcome early, const struct context *context) {
	double full_fps = SECOND_US / (double)context->display.period_us;
	double slack = early.repeated ? 0.15 : 0;
	return late.shown_fps < early.shown_fps - 2.1 - slack * full_fps ||
		late.latency_ms > early.latency_ms * (1.05 + slack);
}

static void drawing_late_is_never_worse_for_more_than_a_second(void **state) {
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct context late = make(any_context(seed));
		struct context early = late;
		early.is_off = true;
		bool was_worse = false;
		for (uint64_t second = 0; second < 16; second++) {
			if (second % 8 == 4) {
				uint64_t spike_us = scatter(seed + second, 3 * late.display.period_us);
				double seconds = 0.1 + (double)scatter(seed + second + 1, 20) / 10;
				spike(&late, spike_us, seconds);
				spike(&early, spike_us, seconds);
			}
			bool is_worse_now = is_worse(run(&late, 1), run(&early, 1), &late);
			if (is_worse_now && was_worse) {
				fail_msg("seed %d, second %d", (int)seed, (int)second);
			}
			was_worse = is_worse_now || second % 8 == 4;
		}
	}
}

static void ten_minutes_repeat_at_most_twenty_pictures_more_than_drawing_early(void **state) {
	for (uint64_t seed = 0; seed < 40; seed++) {
		struct context late = make(any_context(seed));
		struct context early = late;
		early.is_off = true;
		int early_count = run(&early, 600).repeated;
		assert_in_range(run(&late, 600).repeated, 0, early_count + early_count / 50 + 20);
	}
}

static void without_a_beat_nothing_waits(void **state) {
	struct context unstated = {.steady_cost_us = 3000, .states_no_period = true};
	assert_float_equal(settled(unstated).latency_ms, settled_when_off(unstated).latency_ms, 0);
	for (uint64_t cost_us = 3000; cost_us < 40000; cost_us += 1500) {
		expect_no_loss((struct context){.steady_cost_us = cost_us, .display.is_variable = true});
	}
	expect_no_loss((struct context){.cost_us = around_a_refresh, .display.is_variable = true});
}

static void idle_plans_nothing_and_a_hidden_window_stops_its_game(void **state) {
	struct context context = make((struct context){.steady_cost_us = 3000});
	run(&context, 1);
	struct schedule_facts facts = {.draw_late = true, .display_ready = true};
	struct schedule_plan due = schedule_plan(&context.schedule, facts, context.now_us);
	assert_int_equal(earlier(due.compose_us, due.wake_us), NEVER);
	facts = (struct schedule_facts){.draw_late = true, .picture_stale = true, .game_waits = true};
	due = schedule_plan(&context.schedule, facts, context.now_us + SECOND_US + PERIOD_US);
	assert_int_equal(earlier(due.compose_us, due.wake_us), NEVER);
}

static void the_estimate_adds_half_a_frame_to_the_time_from_wake_to_glass(void **state) {
	for (int is_off = 0; is_off < 2; is_off++) {
		struct context context = make((struct context){.steady_cost_us = 3000, .is_off = is_off});
		run(&context, 10);
		double expected_us = run(&context, 1).latency_ms * 1000 + PERIOD_US / 2.0;
		assert_float_equal(context.schedule.finger_to_glass_us, expected_us, 100);
	}
}

static void the_delay_has_settled_within_the_first_second(void **state) {
	for (uint64_t lead_us = 0; lead_us <= 6000; lead_us += 3000) {
		struct context wanted = {.steady_cost_us = 3000, .display.gpu_us = lead_us};
		struct context context = make(wanted);
		run(&context, 0.75);
		double next_ms = run(&context, 0.25).latency_ms;
		assert_true(next_ms < settled(wanted).latency_ms + 0.6);
	}
}

static void a_display_that_needs_little_has_settled_in_a_quarter_of_a_second(void **state) {
	for (uint64_t lead_us = 0; lead_us <= 3000; lead_us += 1000) {
		struct context wanted = {.steady_cost_us = 3000, .display.gpu_us = lead_us};
		struct context context = make(wanted);
		run(&context, 0.25);
		assert_true(run(&context, 0.25).latency_ms < settled(wanted).latency_ms + 0.6);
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
		cmocka_unit_test(learning_a_lead_repeats_at_most_three_pictures),
		cmocka_unit_test(the_margins_are_learned_within_the_first_second),
		cmocka_unit_test(a_display_that_changes_its_need_is_followed_both_ways),
		cmocka_unit_test(a_displays_lone_hiccup_is_soon_forgotten),
		cmocka_unit_test(hiccups_that_keep_coming_are_allowed_for),
		cmocka_unit_test(a_gpus_spike_costs_no_frames_a_second_later_and_no_delay_soon_after),
		cmocka_unit_test(drawing_late_is_never_worse_for_more_than_a_second),
		cmocka_unit_test(ten_minutes_repeat_at_most_twenty_pictures_more_than_drawing_early),
		cmocka_unit_test(without_a_beat_nothing_waits),
		cmocka_unit_test(idle_plans_nothing_and_a_hidden_window_stops_its_game),
		cmocka_unit_test(the_estimate_adds_half_a_frame_to_the_time_from_wake_to_glass),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
