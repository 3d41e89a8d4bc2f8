/* The order of the experiments, and what becomes of their findings. */
#include "watcher/fit/fit.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/memory.h"
#include "watcher/fit/learn.h"

// The time that the player takes to answer does not count.
enum {
	LAST_EXPERIMENT_MS = 15000,
	LAST_PAN_MS = 16700, // of an experiment that has begun
	LAST_PAN_BACK_MS = 17500,
	LAST_CURSOR_MS = 18500,
	LIMIT_S = 20,
};
enum { STEP_MS = 50, TAP_MS = 60 };
enum { STATUS_OK, STATUS_ERROR, STATUS_REFUSED };

enum subject { SUBJECT_PAN, SUBJECT_ZOOM, SUBJECT_EDGES, SUBJECT_CURSOR, SUBJECT_COUNT };

struct study {
	struct lab lab;
	enum fit_manner manner;
	bool edges_are_dead; // as the player's own pans have shown
	uint64_t began_us;
	bool may_give_orders;
	bool follows;       // by `means`
	struct means means; // the last that moved the map at all, until one follows
	bool has_means, edges_scroll, wheel_scrolls;
	const char *obstacle; // why no pan can be found, if so
	struct finding findings[SUBJECT_COUNT];
};

static void tell_terminal(const struct study *study, const char *text) {
	if (study->manner == FIT_PRINTING) {
		fprintf(stderr, "%s\n", text);
	}
}

/* Until then, counted from the start. Past the limit the connection ends, which puts all back. */
static void allow(struct study *study, int until_ms) {
	study->lab.until_us = study->began_us + ms_to_us(until_ms);
	uint64_t spent_s = (clock_now_us() - study->began_us + 500000) / 1000000;
	alarm(spent_s < LIMIT_S ? LIMIT_S - (unsigned)spent_s : 1);
}

/* Pans */

static enum trial consider(struct study *study, const char *words, struct means means) {
	if (study->follows || !lab_goes_on(&study->lab)) {
		return TRIAL_NOTHING_MOVED;
	}
	tell_terminal(study, words);
	means.step_ms = means.style == PAN_TAPS ? TAP_MS : STEP_MS;
	allow(study, LAST_PAN_MS);
	enum trial trial = learn_pan(&study->lab, &means);
	allow(study, LAST_EXPERIMENT_MS);
	if (trial != TRIAL_NOTHING_MOVED && means.rate.x > 0) {
		study->means = means;
		study->has_means = true;
	}
	study->follows = trial == TRIAL_FOLLOWED;
	return trial;
}

static void consider_keys(struct study *study, const char *words, const char *const keys[]) {
	if (consider(study, words, (struct means){.style = PAN_KEYS, .keys = keys}) == TRIAL_MOVED) {
		consider(
			study, "Trying taps of those keys", (struct means){.style = PAN_TAPS, .keys = keys});
	}
}

static void try_harmless_means(struct study *study) {
	study->edges_scroll = !study->edges_are_dead &&
		consider(study, "Trying the edges", (struct means){.style = PAN_EDGES}) !=
			TRIAL_NOTHING_MOVED;
	if (consider(study, "Trying the middle button",
			(struct means){.style = PAN_DRAG, .button = "button-middle"}) != TRIAL_NOTHING_MOVED) {
		consider(study, "Trying middle clicks",
			(struct means){.style = PAN_RECENTRE, .button = "button-middle"});
	}
	if (lab_goes_on(&study->lab)) {
		tell_terminal(study, "Trying the wheel");
		study->wheel_scrolls = learn_zoom_by_wheel(&study->lab, &study->findings[SUBJECT_ZOOM]);
	}
	if (study->wheel_scrolls) {
		consider(study, "Trying the wheel on both axes", (struct means){.style = PAN_WHEEL});
	}
}

static void ask_for_leave(struct study *study) {
	uint64_t asked_us = clock_now_us();
	alarm(0);
	study->may_give_orders = lab_ask(&study->lab, "orders", "yes");
	study->began_us += clock_now_us() - asked_us;
	allow(study, LAST_EXPERIMENT_MS);
	lab_watch(&study->lab);
}

/* Letters come last, since most games give them orders. */
static void try_risky_means(struct study *study) {
	consider_keys(study, "Trying the arrow keys", ARROW_KEYS);
	enum trial by_drag = consider(study, "Trying the right button",
		(struct means){.style = PAN_DRAG, .button = "button-right"});
	enum trial by_click = consider(study, "Trying right clicks",
		(struct means){.style = PAN_RECENTRE, .button = "button-right"});
	if (by_drag == TRIAL_NOTHING_MOVED && by_click == TRIAL_NOTHING_MOVED) {
		consider_keys(study, "Trying W, A, S and D", WASD_KEYS);
	}
}

/* Where the pointer alone moves the picture, any drag seems to pan it, and any touch throws it. */
static const char *find_obstacle(struct lab *lab) {
	struct rect area_px = lab->watch.area_px;
	struct point aside_px = {area_px.width / 8, 0};
	lab_hover(lab, point_add(rect_centre(area_px), aside_px));
	lab_do(lab, "wait idle");
	if (!lab_watch_idle(lab)) {
		return "the picture moves by itself";
	}
	struct effect effect = lab_watch(lab);
	return effect.kind == EFFECT_SHIFT && fabs(effect.shift_px.x) > aside_px.x / 4
		? "the picture moves with the pointer itself, so choose another kind of game"
		: NULL;
}

static void run_experiments(struct study *study) {
	struct lab *lab = &study->lab;
	tell_terminal(study,
		"Fitting moves the map, and may press keys and drag with the middle and right buttons.\n"
		"Use a map that you can spare, with nothing selected. A touch or Ctrl+C stops it.");
	study->obstacle = find_obstacle(lab);
	if (study->obstacle) {
		return;
	}
	struct image origin = image_copy(&lab->before);
	try_harmless_means(study);
	if (!study->follows && !study->may_give_orders && lab_goes_on(lab)) {
		ask_for_leave(study);
	}
	if (study->may_give_orders) {
		try_risky_means(study);
	}
	if (study->edges_scroll) {
		learn_band(lab, &study->findings[SUBJECT_EDGES]);
	}
	allow(study, LAST_PAN_BACK_MS);
	if (study->has_means) {
		bring_map_back(lab, &study->means, &origin);
	}
	image_free(&origin);
	allow(study, LAST_EXPERIMENT_MS);
	if (study->may_give_orders && study->follows) {
		learn_zoom_by_keys(lab, &study->findings[SUBJECT_ZOOM]);
	}
	allow(study, LAST_CURSOR_MS);
	learn_cursor(lab, &study->findings[SUBJECT_CURSOR]);
}

/* The result */

/* Returns how many settings there are. A zoom alone is no success, but a cursor's gain is. */
static int conclude(struct study *study) {
	struct finding *pan = &study->findings[SUBJECT_PAN];
	struct finding *zoom = &study->findings[SUBJECT_ZOOM];
	if (!study->follows) {
		finding_tell(pan, "Not found: a way to move the map.");
		finding_tell(zoom, "%s", "");
		finding_tell(&study->findings[SUBJECT_EDGES], "%s", "");
		return study->findings[SUBJECT_CURSOR].count;
	}
	means_describe(&study->means, study->lab.watch.game_per_output, pan);
	if (pan_style_is_timed(study->means.style) || study->means.style == PAN_TAPS) {
		finding_set(pan, "pan.key_step_ms", "%d", study->means.step_ms);
	}
	if (zoom->count == 0 && study->wheel_scrolls) {
		finding_tell(
			zoom, "Not found: a zoom. The wheel moves the map, so a pinch must not turn it.");
		finding_set(zoom, "bind.pinch_out", "none");
		finding_set(zoom, "bind.pinch_in", "none");
	} else if (zoom->count == 0) {
		finding_tell(zoom, "Not found: a zoom.");
	}
	return pan->count;
}

static bool apply(struct study *study, const char *verb) {
	bool is_ok = true;
	for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
		is_ok &= finding_send(&study->findings[subject], &study->lab.commands, verb);
	}
	return is_ok;
}

static int give_up(struct study *study, const char *title, const char *reason) {
	char line[64];
	snprintf(line, sizeof line, "say %s; nothing changed", title);
	link_do(&study->lab.commands, line);
	fprintf(stderr, "tapboothctl: fit: %s: %s. Nothing was changed.\n", title, reason);
	return STATUS_REFUSED;
}

/* By name, since the player may have set other things that are not to be kept. */
static bool save(struct study *study) {
	char line[1024] = "save";
	for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
		const struct finding *finding = &study->findings[subject];
		for (int i = 0; i < finding->count; i++) {
			size_t length = strlen(line);
			snprintf(line + length, sizeof line - length, " %s", finding->settings[i].key);
		}
	}
	return link_do(&study->lab.commands, line);
}

static int keep(struct study *study) {
	struct link *commands = &study->lab.commands;
	if (study->manner == FIT_PRINTING) {
		puts("# Made by tapboothctl fit.");
		for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
			if (study->findings[subject].words[0]) {
				finding_print(&study->findings[subject], stdout);
			}
		}
	}
	if (!apply(study, "set") || !save(study)) {
		fputs("tapboothctl: fit: what was found could not be saved\n", stderr);
		return STATUS_ERROR;
	}
	link_do(commands,
		study->follows ? "say Fitted and saved"
					   : "say Cursor fitted and saved | No way to move the map was found");
	return STATUS_OK;
}

static int run(struct study *study) {
	struct lab *lab = &study->lab;
	allow(study, LAST_EXPERIMENT_MS);
	if (lab_open(lab)) {
		run_experiments(study);
	}
	lab_close(lab);
	alarm(0);
	if (lab_is_stopped(lab)) {
		return give_up(study, "Stopped", lab->stopped_by);
	}
	if (conclude(study) == 0) {
		return give_up(study, "Found nothing",
			study->obstacle ? study->obstacle : "no map was seen to follow a pan");
	}
	if (study->manner == FIT_ASKING && !(apply(study, "try") && lab_ask(lab, "keep", "keep"))) {
		return STATUS_REFUSED;
	}
	return keep(study);
}

int fit(enum fit_manner manner, bool edges_are_dead) {
	struct study *study = allocate(sizeof *study);
	study->manner = manner;
	study->edges_are_dead = edges_are_dead;
	study->may_give_orders = manner != FIT_ASKING;
	study->began_us = clock_now_us();
	int status = run(study);
	link_close(&study->lab.commands);
	free(study);
	return status;
}
