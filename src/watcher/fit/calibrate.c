#include "watcher/fit/calibrate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "watcher/sight/cursor.h"
#include "watcher/sight/line.h"

enum { AXES = 2, SIGHTINGS_MAX = 2 * CURSOR_PLACES, IMAGE_SIDE_PX = 640 };
enum { FIRST_DRAWING_MS = 400, LOOKS_MAX = 8 };

// In fractions of the picture. At the near places a cursor three times too fast is still in it.
static const struct point NEAR_PLACES[CURSOR_PLACES] = {{0.12, 0.16}, {0.28, 0.3}, {0.2, 0.23}};
static const struct point WIDE_PLACES[CURSOR_PLACES] = {{0.72, 0.7}, {0.45, 0.45}, {0.2, 0.3}};

// Of the picture's width. It allows for a cursor that moves by cells of text, and for a fingertip.
static const double SLACK_SHARE = 0.025;

struct calibration {
	struct experiment *experiment;
	struct size game_px;
	bool was_locked;
	struct line lines[AXES]; // that are being tried
	int count;
	struct sighting sightings[AXES][SIGHTINGS_MAX];
};

static double slack_px(const struct calibration *cursor) {
	return SLACK_SHARE * cursor->game_px.width;
}

/* Settings */

static void describe(const struct calibration *cursor, struct finding *finding) {
	finding_tell(
		finding, "The game moves a cursor of its own, this far for each count of the mouse.");
	finding_set(finding, "relative.enabled", "true");
	for (int axis = 0; axis < AXES; axis++) {
		char key[NAME_MAX_BYTES];
		int length = snprintf(
			key, sizeof key, "gain.%.0fx%.0f.", cursor->game_px.width, cursor->game_px.height);
		snprintf(key + length, sizeof key - (size_t)length, "%c", "xy"[axis]);
		finding_set(finding, key, "%.4g", cursor->lines[axis].gain);
		snprintf(key + length, sizeof key - (size_t)length, "offset_%c_px", "xy"[axis]);
		finding_set(finding, key, "%g", cursor->lines[axis].offset_px + 0);
	}
}

static void try_lines(struct calibration *cursor) {
	struct finding finding;
	describe(cursor, &finding);
	for (int i = 0; i < finding.count; i++) {
		experiment_do(
			cursor->experiment, "try %s %s", finding.settings[i].key, finding.settings[i].value);
	}
}

static void start_counting(struct calibration *cursor) {
	cursor->count = 0;
	cursor->lines[0] = cursor->lines[1] = (struct line){.gain = 1};
	try_lines(cursor);
}

/* Returns false if the sightings so far lie on no line. */
static bool try_best_lines(struct calibration *cursor) {
	struct line lines[AXES];
	for (int axis = 0; axis < AXES; axis++) {
		if (!line_through(cursor->sightings[axis], cursor->count, slack_px(cursor), &lines[axis])) {
			return false;
		}
	}
	memcpy(cursor->lines, lines, sizeof lines);
	try_lines(cursor);
	return !experiment_is_stopped(cursor->experiment);
}

/* Sightings */

static struct point in_game_px(const struct calibration *cursor, struct point fraction) {
	return (struct point){
		floor(fraction.x * cursor->game_px.width), floor(fraction.y * cursor->game_px.height)};
}

static struct rect game_rect_px(const struct calibration *cursor) {
	return (struct rect){0, 0, cursor->game_px.width, cursor->game_px.height};
}

static void hover(struct calibration *cursor, struct point place) {
	struct point middle_px = point_add(in_game_px(cursor, place), (struct point){0.5, 0.5});
	experiment_hover(cursor->experiment,
		rect_map(game_rect_px(cursor), cursor->experiment->watch.picture_px, middle_px));
	experiment_do(cursor->experiment, "wait idle");
}

static void note(struct calibration *cursor, struct point place, struct point seen_px) {
	struct point meant_px = in_game_px(cursor, place);
	for (int axis = 0; axis < AXES; axis++) {
		struct line line = cursor->lines[axis];
		double beyond_px = fmax(0, (axis ? meant_px.y : meant_px.x) - line.offset_px);
		cursor->sightings[axis][cursor->count] =
			(struct sighting){round(beyond_px / line.gain), axis ? seen_px.y : seen_px.x};
	}
	cursor->count++;
}

/* An emulator goes on showing frames while its game is slow to draw, so a change is waited for. */
static struct image look_after_change(struct experiment *experiment, const struct image *before) {
	bool has_changed = false;
	for (int look = 0; look < LOOKS_MAX && !has_changed && experiment_goes_on(experiment); look++) {
		struct image image = experiment_look(experiment, IMAGE_SIDE_PX);
		has_changed = !before || !image_equal(&image, before);
		image_free(&image);
	}
	return has_changed ? experiment_look(experiment, IMAGE_SIDE_PX) : (struct image){0};
}

/* Where the cursor's top left shows, in the game's pixels, with the pointer at those places. */
static bool look_at(struct calibration *cursor, const struct point *places, struct point *seen_px) {
	struct experiment *experiment = cursor->experiment;
	struct cursor_tour tour = {0};
	bool is_seen = true;
	for (int visit = 0; is_seen && visit < CURSOR_VISITS; visit++) {
		hover(cursor, places[visit % CURSOR_PLACES]);
		if (visit == 0) {
			experiment_do(experiment, "sleep %d",
				FIRST_DRAWING_MS); // there is no picture yet to compare with
		}
		tour.pictures[visit] =
			look_after_change(experiment, visit ? &tour.pictures[visit - 1] : NULL);
		is_seen =
			tour.pictures[visit].grey && image_same_size(&tour.pictures[visit], &tour.pictures[0]);
	}
	struct rect bounds_px[CURSOR_PLACES];
	is_seen = is_seen && cursor_find_bounds(&tour, bounds_px);
	struct rect image_px = {0, 0, tour.pictures[0].width, tour.pictures[0].height};
	for (int i = 0; is_seen && i < CURSOR_PLACES; i++) {
		seen_px[i] = rect_map(
			image_px, game_rect_px(cursor), (struct point){bounds_px[i].x, bounds_px[i].y});
	}
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		image_free(&tour.pictures[visit]);
	}
	return is_seen;
}

static bool is_seen_at_pointer(struct calibration *cursor) {
	struct point seen_px[CURSOR_PLACES];
	bool is_there = look_at(cursor, WIDE_PLACES, seen_px);
	for (int i = 0; is_there && i < CURSOR_PLACES; i++) {
		struct point miss_px = point_sub(seen_px[i], in_game_px(cursor, WIDE_PLACES[i]));
		is_there = fmax(fabs(miss_px.x), fabs(miss_px.y)) <= slack_px(cursor);
	}
	return is_there;
}

static bool learn_by_sight(struct calibration *cursor, const struct point *places) {
	struct point seen_px[CURSOR_PLACES];
	if (!look_at(cursor, places, seen_px)) {
		return false;
	}
	for (int i = 0; i < CURSOR_PLACES; i++) {
		note(cursor, places[i], seen_px[i]);
	}
	return try_best_lines(cursor);
}

static bool ask_where(struct calibration *cursor, struct point place) {
	struct experiment *experiment = cursor->experiment;
	hover(cursor, place);
	json_object *reply = experiment_hear_answer(experiment, "cursor");
	const char *answer = get_text(reply, "answer");
	char *rest = NULL;
	struct point touch_px = {.x = strtod(answer, &rest)};
	touch_px.y = strtod(rest, NULL);
	if (rest == answer) {
		experiment_stop(experiment, "the player has stopped it");
	}
	json_object_put(reply);
	note(cursor, place, rect_map(experiment->watch.picture_px, game_rect_px(cursor), touch_px));
	return !experiment_is_stopped(experiment);
}

/* Two touches give a rough line, by which the third can be far from them. */
static bool learn_by_touch(struct calibration *cursor) {
	experiment_do(cursor->experiment, "say The cursor misses | Touch the tip of the game's cursor");
	return ask_where(cursor, NEAR_PLACES[0]) && ask_where(cursor, NEAR_PLACES[1]) &&
		try_best_lines(cursor) && ask_where(cursor, WIDE_PLACES[0]) && try_best_lines(cursor);
}

/* The whole */

static struct calibration begin(struct experiment *experiment) {
	const json_object *game = json_object_object_get(experiment->watch.status, "game");
	experiment_do(experiment, "try edge.output none");
	return (struct calibration){.experiment = experiment,
		.game_px = {get_number(game, "width"), get_number(game, "height")},
		.was_locked = experiment_is_pointer_locked(experiment)};
}

static bool learn_by_sight_alone(struct calibration *cursor) {
	start_counting(cursor);
	return learn_by_sight(cursor, NEAR_PLACES) && learn_by_sight(cursor, WIDE_PLACES);
}

/* An emulator that was made to capture the mouse would go on counting it. */
static void free_mouse(struct calibration *cursor) {
	struct experiment *experiment = cursor->experiment;
	if (experiment_is_pointer_locked(experiment) && !cursor->was_locked) {
		link_do(
			&experiment->commands, "key %s", experiment_setting(experiment, "relative.capture"));
	}
}

void calibrate_cursor(struct experiment *experiment, struct finding *finding) {
	struct calibration cursor = begin(experiment);
	if (is_seen_at_pointer(&cursor)) {
		finding_tell(finding, "The game's cursor comes to the finger as it is.");
	} else if (learn_by_sight_alone(&cursor)) {
		describe(&cursor, finding);
	} else {
		finding_tell(finding, "Not found: a cursor that moves by distances. Few games have one.");
		free_mouse(&cursor);
	}
}

/* Returns what to tell the player if nothing is to be kept, or else NULL. */
static const char *run(struct calibration *cursor) {
	static const char STOPPED[] = "Stopped; nothing changed";
	if (is_seen_at_pointer(cursor)) {
		return "The cursor comes to the finger already";
	}
	if (learn_by_sight_alone(cursor)) {
		return NULL;
	}
	start_counting(cursor);
	if (!learn_by_touch(cursor)) {
		return experiment_is_stopped(cursor->experiment)
			? STOPPED
			: "Found nothing; nothing changed | The cursor did not move as the mouse did";
	}
	return experiment_ask(cursor->experiment, "cursor-keep", "keep") ? NULL : STOPPED;
}

int fit_missing_cursor(void) {
	struct experiment *experiment = allocate(sizeof *experiment);
	experiment->until_us = UINT64_MAX;
	experiment_open(experiment);
	struct calibration cursor = begin(experiment);
	const char *failure = run(&cursor);
	if (!failure) {
		struct finding finding;
		describe(&cursor, &finding);
		failure = findings_save(&finding, 1, &experiment->commands)
			? NULL
			: "Not saved, but in use for now";
	} else {
		fprintf(stderr, "tapbooth-watcher: the cursor was not fitted: %s\n",
			experiment_is_stopped(experiment) ? experiment->stopped_by : failure);
		free_mouse(&cursor);
	}
	experiment_close(experiment);
	link_do(&experiment->commands, "say %s", failure ? failure : "Cursor fitted and saved");
	link_close(&experiment->commands);
	free(experiment);
	return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}
