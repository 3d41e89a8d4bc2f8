/* tapboothctl fit: the order of the experiments, and what becomes of their findings. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "ctl/fit/learn.h"
#include "util/clock.h"

enum { WARNING_MS = 2500, LAST_EXPERIMENT_S = 83, LIMIT_S = 89 };

// Errors, as shares of a pan.
static const double GOOD = 0.1;
static const double USABLE = 0.35;

struct study {
	struct lab lab;
	struct finding findings[SUBJECT_COUNT];
	struct edges edges;
	struct way best;
	bool moves_by_itself, wheel_scrolls, keys_scroll;
};

void learn_try(struct lab *lab, const struct finding *finding) {
	for (int i = 0; i < finding->count; i++) {
		lab_do(lab, "try %s %s", finding->settings[i].key, finding->settings[i].value);
	}
}

/* Choosing a pan */

/* A drag follows the fingers pixel by pixel, where the other styles go in jerks and lag. */
static double drawback(const struct way *way) {
	return way->error + (way->style == PAN_DRAG || way->style == PAN_STEPS ? 0 : GOOD);
}

static struct way weigh(struct study *study, struct way way) {
	if (way.error < USABLE && drawback(&way) < drawback(&study->best)) {
		study->best = way;
	}
	return way;
}

static struct way consider(struct study *study, enum pan_style style, const char *button) {
	return weigh(study, learn_pan(&study->lab, style, button));
}

static void consider_button(struct study *study, const char *button) {
	if (drawback(&study->best) < GOOD) {
		return;
	}
	struct way drag = consider(study, PAN_DRAG, button);
	if (drag.has_effect && drag.error > GOOD) {
		consider(study, PAN_STEPS, button);
	}
}

/* The stages */

static void watch_picture(struct study *study) {
	study->moves_by_itself = !lab_watch_idle(&study->lab);
}

static void try_cursor(struct study *study) {
	learn_cursor(&study->lab, &study->findings[SUBJECT_CURSOR]);
	lab_watch(&study->lab);
}

static void try_edges(struct study *study) {
	study->edges = learn_edges(&study->lab);
}

static void try_wheel(struct study *study) {
	study->wheel_scrolls = learn_zoom_by_wheel(&study->lab, &study->findings[SUBJECT_ZOOM]);
	if (study->wheel_scrolls) {
		consider(study, PAN_WHEEL, NULL);
	}
}

static void try_arrows(struct study *study) {
	study->keys_scroll = learn_whether_keys_move(&study->lab);
}

static void time_keys(struct study *study) {
	if (study->keys_scroll && study->best.error > GOOD) {
		struct way keys = consider(study, PAN_KEYS, NULL);
		if (keys.error > GOOD) {
			weigh(study, learn_taps(&study->lab, &keys));
		}
	}
}

static void try_zoom_keys(struct study *study) {
	learn_zoom_by_keys(&study->lab, &study->findings[SUBJECT_ZOOM]);
}

static void try_middle_button(struct study *study) {
	consider_button(study, "button-middle");
}

static void try_right_button(struct study *study) {
	consider_button(study, "button-right");
}

static void try_pan_by_edges(struct study *study) {
	if (study->best.error > 2 * GOOD && edges_count(&study->edges) == DIRECTION_COUNT) {
		consider(study, PAN_EDGES, NULL);
	}
}

/* A click is more often an order than a drag is, so it is the last resort. */
static void try_clicks(struct study *study) {
	static const char *const buttons[] = {"button-right", "button-middle"};
	for (size_t i = 0; i < sizeof buttons / sizeof *buttons && study->best.error > 2 * GOOD; i++) {
		consider(study, PAN_RECENTRE, buttons[i]);
	}
}

static void bring_map_back(struct study *study) {
	if (isfinite(study->best.error)) {
		way_bring_back(&study->lab, &study->best);
	}
}

/* Least risky first. What time one does not use goes to the next, so a slow game gets to all. */
static const struct {
	const char *words;
	void (*run)(struct study *study);
	int until_s;
} STAGES[] = {
	{"Watching the picture", watch_picture, 10},
	{"Trying the cursor", try_cursor, 12},
	{"Trying the edges", try_edges, 22},
	{"Trying the wheel", try_wheel, 45},
	{"Trying the arrow keys", try_arrows, 45},
	{"Trying keys that zoom", try_zoom_keys, 45},
	{"Trying the middle button", try_middle_button, 62},
	{"Trying the right button", try_right_button, 72},
	{"Timing the keys", time_keys, 78},
	{"Timing the edges", try_pan_by_edges, 80},
	{"Trying clicks", try_clicks, 80},
	{"Bringing the map back", bring_map_back, 80},
};

enum { STAGE_COUNT = sizeof STAGES / sizeof *STAGES };

static void tell_terminal(const struct session *session, const char *text) {
	if (session->style != STYLE_QUIET) {
		fprintf(stderr, "%s\n", text);
	}
}

static void run_stages(struct study *study, uint64_t began_us) {
	struct lab *lab = &study->lab;
	tell_terminal(lab->session,
		"Fitting moves the map, presses keys and drags with the middle and right buttons.\n"
		"Use a map that you can spare, with nothing selected. A touch or Ctrl+C stops it.");
	lab_do(lab, "say Use a spare map, with nothing selected | Fitting starts now. Touch to stop");
	lab_do(lab, "sleep %d", WARNING_MS);
	for (int i = 0; i < STAGE_COUNT && !lab_is_stopped(lab) && !study->moves_by_itself; i++) {
		char line[64];
		snprintf(line, sizeof line, "%s (%d of %d)", STAGES[i].words, i + 1, STAGE_COUNT);
		tell_terminal(lab->session, line);
		snprintf(lab->progress, sizeof lab->progress, "%s | Touch to stop", line);
		lab_do(lab, "say %s", lab->progress);
		lab->until_us = began_us + ms_to_us(1000 * STAGES[i].until_s);
		STAGES[i].run(study);
	}
}

/* The result */

/* That no edge scrolls, or that nothing zooms, means nothing unless there was a map to see it in.
 */
static void conclude(struct study *study) {
	struct finding *findings = study->findings;
	bool pans = isfinite(study->best.error);
	if (pans) {
		way_describe(&study->lab, &study->best, &findings[SUBJECT_PAN]);
	} else {
		finding_tell(&findings[SUBJECT_PAN], "Not found: a way to move the map.");
	}
	if (pans || edges_count(&study->edges) > 1) {
		edges_describe(&study->edges, study->keys_scroll, &findings[SUBJECT_EDGES]);
	} else {
		finding_tell(&findings[SUBJECT_EDGES], "Not found: edges that scroll.");
	}
	if (findings[SUBJECT_ZOOM].count == 0 && pans && study->wheel_scrolls) {
		finding_tell(&findings[SUBJECT_ZOOM],
			"Not found: a zoom. The wheel moves the map, so a pinch must not turn it.");
		finding_set(&findings[SUBJECT_ZOOM], "bind.pinch_out", "none");
		finding_set(&findings[SUBJECT_ZOOM], "bind.pinch_in", "none");
	} else if (findings[SUBJECT_ZOOM].count == 0) {
		finding_tell(&findings[SUBJECT_ZOOM],
			"Not found: a zoom by the wheel, + and -, or Page Up and Page Down.");
	}
}

/* Returns how many settings there were. */
static int apply(struct study *study) {
	int count = 0;
	for (const struct finding *each = study->findings; each < study->findings + SUBJECT_COUNT;
		each++) {
		for (int i = 0; i < each->count; i++, count++) {
			lab_do(&study->lab, "set %s %s", each->settings[i].key, each->settings[i].value);
		}
	}
	return count;
}

static enum outcome give_up(struct session *session, const char *title, const char *reason) {
	char line[128];
	snprintf(line, sizeof line, "say %s; nothing changed | %.70s", title, reason);
	session_send(session, line);
	json_object_put(session_receive(session));
	complain("fit: %s: %s. Nothing was changed.", title, reason);
	return OUTCOME_REFUSED;
}

static const char *yes_or_no(const struct finding *finding) {
	return strncmp(finding->words, "Not found", strlen("Not found")) == 0 ? "no" : "yes";
}

enum outcome fit(struct session *session) {
	alarm(LIMIT_S); // the end of the connection puts everything back
	uint64_t began_us = clock_now_us();
	struct study study = {.best.error = INFINITY};
	struct lab *lab = &study.lab;
	if (lab_open(lab, session, began_us + ms_to_us(1000 * LAST_EXPERIMENT_S))) {
		run_stages(&study, began_us);
	}
	lab_close(lab);
	if (lab_is_stopped(lab)) {
		return give_up(session, "Stopped", lab->stopped_by);
	}
	if (study.moves_by_itself) {
		return give_up(session, "Found nothing", "the picture moves by itself");
	}
	conclude(&study);
	if (apply(&study) == 0) {
		return give_up(session, "Found nothing", "no map moved or zoomed");
	}
	if (session->style != STYLE_QUIET) {
		puts("# Made by tapboothctl fit.");
		for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++) {
			finding_print(&study.findings[subject], stdout);
		}
	}
	lab_do(lab, "save");
	lab_do(lab, "say Fitted and saved | Found a pan: %s. A zoom: %s",
		yes_or_no(&study.findings[SUBJECT_PAN]), yes_or_no(&study.findings[SUBJECT_ZOOM]));
	return lab_is_stopped(lab) ? complain("fit: %s", lab->stopped_by) : OUTCOME_OK;
}
