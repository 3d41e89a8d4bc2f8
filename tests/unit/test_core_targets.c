/*
 * How often simulated hands hit small targets. It prints the table of docs/gestures.md.
 * The targets' sizes are measured from screenshots of the games.
 */
#include <math.h>
#include <stdio.h>

#include "core/base/density.h"
#include "rig.h"

enum { TRIES = 1000, CORRECTIONS_MAX = 3, REPORT_MS = 10 };

static const double SCATTER_MM = 1.5;
static const double JOLT_MM = 0.5; // of the aiming finger, as the other one taps
static const double SLOW_MM_PER_S = 15;

static const struct tablet {
	struct size output_px;
	double px_per_mm;
} TABLETS[] = {{{1280, 800}, 8.5}, {{1800, 1200}, 8.5}, {{2800, 1752}, 10.8}};

static const struct target {
	const char *name;
	struct size size_px, window_px; // the window's is 0x0 if it takes the screen's
} TARGETS[] = {{"OpenTTD's toolbar", {22, 22}, {0, 0}}, {"FreeOrion's fleet", {8, 12}, {0, 0}},
	{"Iron Seed's log switch", {8, 22}, {640, 480}}};

static uint64_t seed = 1;

static double uniform(void) {
	seed = seed * 6364136223846793005U + 1442695040888963407U;
	return ((double)(seed >> 11) + 0.5) / (double)(UINT64_C(1) << 53);
}

/* Normally distributed, with that standard deviation on each axis. */
static struct point scattered(struct point meant_px, double deviation_mm) {
	double radius_px = deviation_mm * rig.facts.screen.px_per_mm * sqrt(-2 * log(uniform()));
	double angle = 2 * M_PI * uniform();
	return point_add(meant_px, (struct point){radius_px * cos(angle), radius_px * sin(angle)});
}

static struct rect target_px; // in the game
static bool is_hit;

static void judge(const struct event *event) {
	if (event->kind == EVENT_BUTTON && event->pressed) {
		is_hit = event->code == BTN_LEFT && rect_contains(target_px, event->at);
	}
}

static void show(const struct tablet *tablet, const struct target *target, double scale) {
	struct size output = tablet->output_px;
	struct size game = target->window_px.width > 0
		? target->window_px
		: (struct size){floor(output.width / scale), floor(output.height / scale)};
	rig.facts.screen = (struct screen){.output_px = output,
		.px_per_mm = tablet->px_per_mm,
		.game_px = {0, 0, game.width, game.height},
		.picture_px = fit_picture(SCALING_FIT, game, output)};
	tell_facts();
	target_px = (struct rect){
		game.width / 2, game.height / 2, target->size_px.width, target->size_px.height};
}

static struct point middle_px(void) {
	return screen_to_output(&rig.facts.screen, rect_centre(target_px));
}

static void tap_it(void) {
	struct point at_px = scattered(middle_px(), SCATTER_MM);
	tap(at_px.x, at_px.y);
}

static void slide_to(struct point *finger_px, struct point end_px, double ms) {
	struct point start_px = *finger_px;
	int count = (int)ceil(ms / REPORT_MS);
	for (int i = 1; i <= count; i++) {
		*finger_px =
			point_add(start_px, point_scale(point_sub(end_px, start_px), (double)i / count));
		wait_ms(REPORT_MS);
		sample(1, finger_px->x, finger_px->y);
	}
}

/* It slides there, and corrects by what the lens shows. Each move scatters as a tap does. */
static void aim_at_it(void) {
	double px_per_mm = rig.facts.screen.px_per_mm;
	struct point finger_px = point_add(middle_px(), (struct point){-15 * px_per_mm, 0});
	struct point other_px = point_add(finger_px, (struct point){-20 * px_per_mm, 5 * px_per_mm});
	down(1, finger_px.x, finger_px.y);
	wait_ms(20);
	down(2, other_px.x, other_px.y);
	wait_ms(300);
	up(2);
	slide_to(&finger_px, scattered(middle_px(), SCATTER_MM), 200);
	wait_ms(300);
	for (int i = 0; i < CORRECTIONS_MAX && !rect_contains(target_px, rig.pointer_px); i++) {
		struct lens lens = filter_lens(rig.filter);
		struct point seen_px = rect_map(lens.from_px, lens.to_px, middle_px());
		struct point end_px = scattered(
			point_add(finger_px, point_sub(seen_px, rect_centre(lens.to_px))), SCATTER_MM);
		slide_to(&finger_px, end_px,
			1000 * point_distance(finger_px, end_px) / px_per_mm / SLOW_MM_PER_S);
		wait_ms(250);
	}
	down(2, other_px.x, other_px.y);
	slide_to(&finger_px, scattered(finger_px, JOLT_MM), 80);
	up(2);
	wait_ms(200);
	up(1);
}

static double percent_hit(void (*try)(void)) {
	int hit_count = 0;
	for (int i = 0; i < TRIES; i++) {
		is_hit = false;
		try();
		wait_ms(1000);
		forget();
		hit_count += is_hit;
	}
	return 100.0 * hit_count / TRIES;
}

static void aiming_hits_small_targets(void **state) {
	int miss_count = 0;
	double worst = 100;
	rig.watch = judge;
	printf("| Target | Screen | A tap, at scale 1 | A tap | Aimed |\n|---|---|---|---|---|\n");
	for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++) {
		for (size_t j = 0; j < sizeof TABLETS / sizeof *TABLETS; j++) {
			const struct tablet *tablet = &TABLETS[j];
			show(tablet, &TARGETS[i], 1);
			double native = percent_hit(tap_it);
			struct density_clues clues = {
				.setting_px_per_mm = tablet->px_per_mm, .output_px = tablet->output_px};
			show(tablet, &TARGETS[i], density_scale(&clues, false));
			double tapped = percent_hit(tap_it);
			double aimed = percent_hit(aim_at_it);
			printf("| %s | %gx%g | %.0f%% | %.0f%% | %.1f%% |\n", TARGETS[i].name,
				tablet->output_px.width, tablet->output_px.height, native, tapped, aimed);
			miss_count += aimed < 95;
			worst = fmin(worst, aimed);
		}
	}
	// The goal is 95%. The fleet on the smallest screen, under 1 mm wide, is known to miss it.
	assert_int_equal(miss_count, 1);
	assert_in_range(floor(worst), 90, 94);
}

int main(void) {
	const struct CMUnitTest tests[] = {RIG_TEST(aiming_hits_small_targets)};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
