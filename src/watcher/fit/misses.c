#include "watcher/fit/misses.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "watcher/fit/lab.h"
#include "watcher/sight/cursor.h"
#include "watcher/sight/line.h"

enum { AXES = 2, SIGHTINGS_MAX = 2 * CURSOR_PLACES, IMAGE_SIDE_PX = 700 };
enum { DRAWING_MS = 100, FIRST_DRAWING_MS = 400, LOOKS_MAX = 8 };

// In fractions of the picture. At the near places a cursor three times too fast is still in it.
static const struct point NEAR_PLACES[CURSOR_PLACES] = {{0.12, 0.16}, {0.28, 0.3}, {0.2, 0.23}};
static const struct point WIDE_PLACES[CURSOR_PLACES] = {{0.72, 0.7}, {0.45, 0.45}, {0.2, 0.3}};

// Of the picture's width. It allows for a cursor that moves by cells of text, and for a fingertip.
static const double SLACK_SHARE = 0.025;

struct search {
	struct lab lab;
	struct size game_px;
	bool was_locked;
	struct line lines[AXES]; // that are being tried
	int count;
	struct sighting sightings[AXES][SIGHTINGS_MAX];
};

static json_object *status_of(struct lab *lab) {
	link_send(&lab->commands, "status");
	return link_receive(&lab->commands, UINT64_MAX);
}

static bool is_locked(const json_object *status) {
	return strcmp(get_text(json_object_object_get(status, "pointer"), "constraint"), "locked") == 0;
}

static double slack_px(const struct search *search) {
	return SLACK_SHARE * search->game_px.width;
}

/* Settings */

static void send_lines(struct search *search, const char *verb) {
	lab_do(&search->lab, "%s relative.enabled true", verb);
	char section[32];
	snprintf(
		section, sizeof section, "gain.%.0fx%.0f", search->game_px.width, search->game_px.height);
	for (int axis = 0; axis < AXES; axis++) {
		struct line line = search->lines[axis];
		char letter = axis ? 'y' : 'x';
		lab_do(&search->lab, "%s %s.%c %.4g", verb, section, letter, line.gain);
		lab_do(&search->lab, "%s %s.offset_%c_px %g", verb, section, letter, line.offset_px + 0);
	}
}

static void start_counting(struct search *search) {
	search->count = 0;
	search->lines[0] = search->lines[1] = (struct line){.gain = 1};
	send_lines(search, "try");
}

/* Returns false if the sightings so far lie on no line. */
static bool try_best_lines(struct search *search) {
	struct line lines[AXES];
	for (int axis = 0; axis < AXES; axis++) {
		if (!line_through(search->sightings[axis], search->count, slack_px(search), &lines[axis])) {
			return false;
		}
	}
	memcpy(search->lines, lines, sizeof lines);
	send_lines(search, "try");
	return !lab_is_stopped(&search->lab);
}

/* Sightings */

static struct point in_game_px(const struct search *search, struct point fraction) {
	return (struct point){
		floor(fraction.x * search->game_px.width), floor(fraction.y * search->game_px.height)};
}

static struct rect game_rect_px(const struct search *search) {
	return (struct rect){0, 0, search->game_px.width, search->game_px.height};
}

static void hover(struct search *search, struct point place) {
	struct point middle_px = point_add(in_game_px(search, place), (struct point){0.5, 0.5});
	lab_hover(&search->lab, rect_map(game_rect_px(search), search->lab.watch.area_px, middle_px));
	lab_do(&search->lab, "wait idle");
}

static void note(struct search *search, struct point place, struct point seen_px) {
	struct point meant_px = in_game_px(search, place);
	for (int axis = 0; axis < AXES; axis++) {
		struct line line = search->lines[axis];
		double beyond_px = fmax(0, (axis ? meant_px.y : meant_px.x) - line.offset_px);
		search->sightings[axis][search->count] =
			(struct sighting){round(beyond_px / line.gain), axis ? seen_px.y : seen_px.x};
	}
	search->count++;
}

/* An emulator goes on showing frames while its game is slow to draw, so a change is waited for. */
static struct image look_after_change(struct lab *lab, int shrink, const struct image *before) {
	bool has_changed = false;
	for (int look = 0; look < LOOKS_MAX && !has_changed; look++) {
		struct image image = lab_look(lab, shrink);
		has_changed = !before || !image_equal(&image, before);
		image_free(&image);
		lab_do(lab, "sleep %d", DRAWING_MS);
	}
	return has_changed ? lab_look(lab, shrink) : (struct image){0};
}

/* Where the cursor's top left shows, in the game's pixels, with the pointer at those places. */
static bool look_at(struct search *search, const struct point *places, struct point *seen_px) {
	struct lab *lab = &search->lab;
	int shrink =
		(int)ceil(fmax(lab->watch.area_px.width, lab->watch.area_px.height) / IMAGE_SIDE_PX);
	struct cursor_tour tour = {0};
	bool is_seen = true;
	for (int visit = 0; is_seen && visit < CURSOR_VISITS; visit++) {
		hover(search, places[visit % CURSOR_PLACES]);
		if (visit == 0) {
			lab_do(lab, "sleep %d", FIRST_DRAWING_MS); // there is no picture yet to compare with
		}
		tour.pictures[visit] =
			look_after_change(lab, shrink, visit ? &tour.pictures[visit - 1] : NULL);
		is_seen = tour.pictures[visit].grey != NULL;
	}
	struct rect bounds_px[CURSOR_PLACES];
	is_seen = is_seen && cursor_find_bounds(&tour, bounds_px);
	struct rect image_px = {0, 0, tour.pictures[0].width, tour.pictures[0].height};
	for (int i = 0; is_seen && i < CURSOR_PLACES; i++) {
		seen_px[i] = rect_map(
			image_px, game_rect_px(search), (struct point){bounds_px[i].x, bounds_px[i].y});
	}
	for (int visit = 0; visit < CURSOR_VISITS; visit++) {
		image_free(&tour.pictures[visit]);
	}
	return is_seen;
}

static bool is_seen_at_pointer(struct search *search) {
	struct point seen_px[CURSOR_PLACES];
	bool is_there = look_at(search, WIDE_PLACES, seen_px);
	for (int i = 0; is_there && i < CURSOR_PLACES; i++) {
		struct point miss_px = point_sub(seen_px[i], in_game_px(search, WIDE_PLACES[i]));
		is_there = fmax(fabs(miss_px.x), fabs(miss_px.y)) <= slack_px(search);
	}
	return is_there;
}

static bool learn_by_sight(struct search *search, const struct point *places) {
	struct point seen_px[CURSOR_PLACES];
	if (!look_at(search, places, seen_px)) {
		return false;
	}
	for (int i = 0; i < CURSOR_PLACES; i++) {
		note(search, places[i], seen_px[i]);
	}
	return try_best_lines(search);
}

static bool ask_where(struct search *search, struct point place) {
	struct lab *lab = &search->lab;
	hover(search, place);
	json_object *reply = lab_hear_answer(lab, "cursor");
	const char *answer = get_text(reply, "answer");
	char *rest = NULL;
	struct point touch_px = {.x = strtod(answer, &rest)};
	touch_px.y = strtod(rest, NULL);
	if (rest == answer) {
		lab_stop(lab, "the player has stopped it");
	}
	json_object_put(reply);
	note(search, place, rect_map(lab->watch.area_px, game_rect_px(search), touch_px));
	return !lab_is_stopped(lab);
}

/* Two touches give a rough line, by which the third can be far from them. */
static bool learn_by_touch(struct search *search) {
	lab_do(&search->lab, "say The cursor misses | Touch the tip of the game's cursor");
	return ask_where(search, NEAR_PLACES[0]) && ask_where(search, NEAR_PLACES[1]) &&
		try_best_lines(search) && ask_where(search, WIDE_PLACES[0]) && try_best_lines(search);
}

/* The search */

/* The lab has hidden the controls, which may have moved the picture. */
static void begin(struct search *search) {
	struct lab *lab = &search->lab;
	lab_do(lab, "try edge.output none");
	json_object *status = status_of(lab);
	const json_object *game = json_object_object_get(status, "game");
	search->game_px = (struct size){get_number(game, "width"), get_number(game, "height")};
	search->was_locked = is_locked(status);
	if (!watch_aim(&lab->watch, status)) {
		lab_stop(lab, "the game cannot be seen");
	}
	double shown_width_px = lab->watch.area_px.width * lab->watch.game_per_output.x;
	if (fabs(shown_width_px - search->game_px.width) > 1) {
		lab_stop(lab, "the picture is enlarged");
	}
	json_object_put(status);
}

/* An emulator that was made to capture the mouse would go on counting it. */
static void free_mouse(struct search *search) {
	struct lab *lab = &search->lab;
	json_object *status = status_of(lab);
	const json_object *settings = json_object_object_get(lab->settings, "settings");
	if (is_locked(status) && !search->was_locked) {
		char line[128];
		snprintf(line, sizeof line, "key %s", get_text(settings, "relative.capture"));
		link_do(&lab->commands, line);
	}
	json_object_put(status);
}

/* Returns what to tell the player if nothing is to be kept, or else NULL. */
static const char *run(struct search *search) {
	static const char STOPPED[] = "say Stopped; nothing changed";
	struct lab *lab = &search->lab;
	begin(search);
	if (is_seen_at_pointer(search)) {
		return "say The cursor comes to the finger already";
	}
	start_counting(search);
	if (learn_by_sight(search, NEAR_PLACES) && learn_by_sight(search, WIDE_PLACES)) {
		return NULL;
	}
	start_counting(search);
	if (!learn_by_touch(search)) {
		return lab_is_stopped(lab)
			? STOPPED
			: "say Found nothing; nothing changed | The cursor did not move as the mouse did";
	}
	return lab_ask(lab, "cursor-keep", "keep") ? NULL : STOPPED;
}

int fit_missing_cursor(void) {
	struct search *search = allocate(sizeof *search);
	struct lab *lab = &search->lab;
	lab_open(lab);
	const char *failure = run(search);
	if (!failure) {
		send_lines(search, "set");
		lab_do(lab, "save relative.enabled gain.%.0fx%.0f", search->game_px.width,
			search->game_px.height);
		failure = lab_is_stopped(lab) ? "say Not saved, but in use for now" : NULL;
	} else {
		fprintf(stderr, "tapbooth-watcher: the cursor was not fitted: %s\n",
			lab_is_stopped(lab) ? lab->stopped_by : failure + strlen("say "));
		free_mouse(search);
	}
	lab_close(lab);
	link_do(&lab->commands, failure ? failure : "say Cursor fitted and saved");
	link_close(&lab->commands);
	free(search);
	return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}
