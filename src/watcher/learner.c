#include "watcher/learner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"

enum { VAIN_PANS_MAX = 2, VAIN_PINCHES_MAX = 3, USUAL_FRAME_MS = 33 };

static const double QUIET_S = 0.25;    // long enough for the weather to show
static const double EXACT_ERROR = 0.1; // of a pan or a pinch that leaves nothing to learn
static const double FIRST_NOTCH_PX = 60;
static const double NO_NOTCH_PX = 1e5;

/* Settings */

static const char *value_of(const struct learner *learner, const char *key) {
	return get_text(json_object_object_get(learner->settings, "settings"), key);
}

static bool is_from(const struct learner *learner, const char *key, const char *layer) {
	return strcmp(get_text(json_object_object_get(learner->settings, "layers"), key), layer) == 0;
}

/* Whether nobody has chosen that setting, neither a profile nor the player. */
static bool is_open(const struct learner *learner, const char *key) {
	return strcmp(get_text(learner->status, "profile"), "unknown") == 0 &&
		(is_from(learner, key, "shipped") || is_from(learner, key, "learnt"));
}

static struct means in_force(const struct learner *learner) {
	return means_in_force(json_object_object_get(learner->settings, "settings"),
		learner->watch.game_per_output,
		get_number(json_object_object_get(learner->status, "output"), "px_per_mm"));
}

static bool is_searching(const struct learner *learner) {
	return is_open(learner, "pan.style") && is_from(learner, "pan.style", "shipped");
}

static bool is_rate_learnt(const struct learner *learner) {
	struct means means = in_force(learner);
	return is_from(learner, means_rate_key(&means), "learnt");
}

static bool can_learn_pan(const struct learner *learner) {
	struct means means = in_force(learner);
	return is_open(learner, "pan.style") && is_open(learner, means_rate_key(&means));
}

static bool is_pan_settled(const struct learner *learner) {
	return !can_learn_pan(learner) ||
		(learner->memory.is_confirmed[0] && learner->memory.is_confirmed[1] &&
			is_rate_learnt(learner));
}

static bool is_zoom_settled(const struct learner *learner) {
	const struct memory *memory = &learner->memory;
	return !is_open(learner, "touch.pinch_step_percent") || !is_open(learner, "bind.pinch_out") ||
		strncmp(value_of(learner, "bind.pinch_out"), "wheel", strlen("wheel")) != 0 ||
		(memory->is_zoom_settled && is_from(learner, "touch.pinch_step_percent", "learnt")) ||
		memory->vain_pinches >= VAIN_PINCHES_MAX;
}

bool learner_has_nothing_to_learn(const struct learner *learner) {
	return learner->settings && is_pan_settled(learner) && is_zoom_settled(learner);
}

static void read_reply(struct learner *learner, json_object **reply) {
	json_object_put(*reply);
	*reply = link_receive(&learner->commands, NEVER);
}

void learner_end_trials(struct learner *learner) {
	if (learner->is_trying) {
		link_do(&learner->commands, "try");
	}
	learner->is_trying = false;
}

static void try_finding(struct learner *learner, const struct finding *finding) {
	json_object *settings = NULL;
	json_object_deep_copy(json_object_object_get(learner->settings, "settings"), &settings, NULL);
	finding_try(finding, &learner->commands, settings);
	json_object_put(settings);
	learner->is_trying = true;
}

static void learn(struct learner *learner, const struct finding *finding) {
	finding_learn(finding, &learner->commands);
	learner_end_trials(learner);
	link_send(&learner->commands, "get");
	read_reply(learner, &learner->settings);
}

/* A rate that is unknown is forgotten, since the one that is stored was of another means. */
static void learn_means(struct learner *learner, const struct means *means) {
	static const char *const rates[] = {
		"pan.ratio_x", "pan.ratio_y", "pan.step_x_px", "pan.step_y_px"};
	struct finding finding;
	means_describe(means, learner->watch.game_per_output, &finding);
	for (size_t i = 0; i < sizeof rates / sizeof *rates && means->rate.x == 0; i++) {
		finding_set(&finding, rates[i], "%s", "");
	}
	learn(learner, &finding);
}

/* The picture comes before the settings, since the map may start to move at any moment. */
bool learner_prepare(struct learner *learner) {
	struct watch *watch = &learner->watch;
	struct memory *memory = &learner->memory;
	link_send(&learner->commands, "status");
	read_reply(learner, &learner->status);
	if (!watch_aim(watch, learner->status) || !watch_begin(watch)) {
		return false;
	}
	link_send(&learner->commands, "get");
	read_reply(learner, &learner->settings);
	memory_follow_game(memory, learner->status);
	watch->trail.weather = memory->weather;
	watch->course.frame_ms = memory->frame_ms > 0 ? memory->frame_ms : USUAL_FRAME_MS;
	if (memory->was_zoom_lost && is_from(learner, "touch.pinch_step_percent", "shipped") &&
		!is_zoom_settled(learner)) {
		learner->is_trying = link_do(&learner->commands, "try touch.pinch_step_percent 50");
	}
	return learner->settings != NULL;
}

void learner_finish(struct learner *learner) {
	watch_close(&learner->watch);
	link_close(&learner->commands);
	json_object_put(learner->status);
	json_object_put(learner->settings);
}

/* Pans */

static bool may_try(const struct learner *learner, enum candidate candidate) {
	const char *key = candidate == CANDIDATE_MIDDLE ? "pan.button" : "pan.step_x_px";
	return candidate == CANDIDATE_EDGES ||
		(!learner->memory.is_banned[candidate] && is_open(learner, key));
}

static void move_on(struct learner *learner) {
	struct memory *memory = &learner->memory;
	do {
		memory->candidate = (memory->candidate + 1) % CANDIDATE_COUNT;
	} while (!may_try(learner, memory->candidate));
}

/*
 * Up and down the wheel may zoom, so it has to prove itself across. Such a pan goes to the middle
 * button instead, whose own turn may have come against the map's end.
 */
static enum candidate candidate_for_pan(const struct learner *learner) {
	const struct memory *memory = &learner->memory;
	struct point way_px = learner->watch.course.wanted_px;
	bool is_spare = memory->candidate == CANDIDATE_WHEEL && !memory->wheel_scrolls &&
		fabs(way_px.y) > 2 * fabs(way_px.x);
	return is_spare && may_try(learner, CANDIDATE_MIDDLE) ? CANDIDATE_MIDDLE : memory->candidate;
}

/* Hands the pan over to it. */
static struct means try_candidate(struct learner *learner, enum candidate candidate) {
	const struct memory *memory = &learner->memory;
	struct means means = {
		.style = PAN_DRAG, .button = "button-middle", .rate = {FIRST_DRAG_RATIO, FIRST_DRAG_RATIO}};
	if (candidate == CANDIDATE_WHEEL) {
		means = (struct means){.style = PAN_WHEEL,
			.rate = {FIRST_NOTCH_PX, memory->wheel_scrolls ? FIRST_NOTCH_PX : NO_NOTCH_PX}};
	}
	struct finding finding;
	means_describe(&means, learner->watch.game_per_output, &finding);
	try_finding(learner, &finding);
	means.rate.y = means.rate.x;
	watch_await_handover(&learner->watch);
	return means;
}

/* Some games zoom by the wheel's other axis too, and then its notches are taken back. */
static void undo_zoom(struct learner *learner, const struct reading *reading) {
	double notches = course_sent(&learner->watch.course, NEVER).x;
	for (int i = 0; reading->kind == READING_OTHER && i < (int)fabs(notches); i++) {
		link_do(&learner->commands, notches > 0 ? "key wheel-right" : "key wheel-left");
	}
}

static struct reading follow(struct learner *learner, const struct means *means) {
	struct watch *watch = &learner->watch;
	struct memory *memory = &learner->memory;
	struct helm helm = means_helm(means);
	helm.probes = is_searching(learner);
	if (memory->px_per_ms.x > 0 && memory->timed_style == means->style) {
		helm.axes[0].px_per_ms = memory->px_per_ms.x;
		helm.axes[1].px_per_ms = memory->px_per_ms.y;
	}
	struct reading reading = watch_pan(watch, &helm, QUIET_S);
	if (pan_style_is_timed(means->style) && reading.rate.x + reading.rate.y > 0) {
		memory->timed_style = means->style;
		memory->px_per_ms = (struct point){helm.axes[0].px_per_ms, helm.axes[1].px_per_ms};
	}
	memory->weather = watch->trail.weather;
	memory->frame_ms = watch->course.frame_ms;
	return reading;
}

static void note_vain_pan(
	struct learner *learner, enum candidate candidate, const struct reading *reading) {
	struct memory *memory = &learner->memory;
	bool is_harmful = reading->kind == READING_OTHER;
	if (reading->kind == READING_STILL || is_harmful) {
		memory->vain_pans++;
		memory->is_banned[candidate] |= is_harmful && is_searching(learner);
		if (candidate == memory->candidate) {
			move_on(learner);
		}
	} else if (reading->kind == READING_BLOCKED) {
		// A map that followed only at first may have answered the edges, before the trial began.
		memory->candidate = reading_went_backwards(reading) ? candidate : CANDIDATE_EDGES;
	}
}

static void note_lesson(
	struct learner *learner, const struct means *means, const struct reading *reading) {
	struct memory *memory = &learner->memory;
	struct point stored = in_force(learner).rate;
	double change = point_distance(means->rate, stored) / point_length(stored);
	bool is_confirmed =
		is_rate_learnt(learner) && change < EXACT_ERROR && reading->rate.x + reading->rate.y > 0;
	memory->has_seen_map = true;
	memory->vain_pans = 0;
	memory->candidate = CANDIDATE_EDGES;
	memory->is_confirmed[0] = reading->rate.x != 0 ? is_confirmed : memory->is_confirmed[0];
	memory->is_confirmed[1] = reading->rate.y != 0 ? is_confirmed : memory->is_confirmed[1];
	// A timed pan is steered anyway, so its rate is stored anew only when it is far out.
	bool is_near = is_confirmed ||
		(is_rate_learnt(learner) && pan_style_is_timed(means->style) && change < 0.5);
	// Tiles that repeat can spoil one reading, so a drag's ratio yields only to two in a row.
	bool is_doubted = is_rate_learnt(learner) && means->style == PAN_DRAG && !is_confirmed &&
		!memory->has_doubted;
	memory->has_doubted = is_doubted;
	if (!is_near && !is_doubted) {
		learn_means(learner, means);
	}
}

void learner_follow_pan(struct learner *learner) {
	struct memory *memory = &learner->memory;
	struct means means = in_force(learner);
	if (is_pan_settled(learner) && !learner->watch.course.is_timed) {
		learner->watch.has_new_pan = false;
		return;
	}
	memory_follow_scene(memory, &learner->watch.trail.key);
	enum candidate candidate = candidate_for_pan(learner);
	bool is_trial = is_searching(learner) && candidate != CANDIDATE_EDGES;
	if (is_trial) {
		means = try_candidate(learner, candidate);
	}
	struct reading reading = follow(learner, &means);
	if (is_trial && candidate == CANDIDATE_WHEEL) {
		undo_zoom(learner, &reading);
	}
	if (!can_learn_pan(learner) ||
		learner->watch.course.is_timed != pan_style_is_timed(means.style)) {
		return;
	}
	bool is_proven = is_rate_learnt(learner);
	means.rate = is_proven ? means.rate : (struct point){0, 0};
	means.is_surely_dragged =
		memory->is_surely_dragged || memory->is_confirmed[0] || memory->is_confirmed[1];
	// A map that stands may be at its end, or behind a menu. One that stops may have come to it.
	bool is_blocked = reading.kind == READING_BLOCKED;
	bool is_excused = is_blocked
		? !memory->was_blocked
		: reading.kind == READING_STILL && memory->vain_pans < VAIN_PANS_MAX;
	memory->was_blocked = is_blocked;
	if (means.style == PAN_EDGES) {
		memory->edges_are_dead = reading.kind == READING_STILL;
	}
	enum lesson lesson = is_excused ? LESSON_NONE : means_refine(&means, &reading);
	if (lesson == LESSON_RESTYLED) {
		memory->is_surely_dragged = means.style == PAN_DRAG;
		memory->vain_pans = 0;
		learn_means(learner, &means);
	} else if (lesson != LESSON_NONE) {
		note_lesson(learner, &means, &reading);
	} else if (!is_proven) {
		note_vain_pan(learner, candidate, &reading);
	}
}

/* Pinches */

void learner_follow_pinch(struct learner *learner, int notches_before) {
	struct memory *memory = &learner->memory;
	if (is_zoom_settled(learner)) {
		return;
	}
	struct growth growth = watch_pinch(&learner->watch, notches_before);
	memory->was_zoom_lost = growth.kind == GROWTH_LOST;
	struct finding finding = {0};
	bool is_learnt = is_from(learner, "touch.pinch_step_percent", "learnt");
	if (growth.kind == GROWTH_ZOOM && !(growth.is_partial && is_learnt)) {
		double percent = strtod(value_of(learner, "touch.pinch_step_percent"), NULL);
		memory->is_zoom_settled = growth.factor > 1 &&
			fabs(growth_pinch_percent(growth.factor) / percent - 1) < EXACT_ERROR;
		memory->is_banned[CANDIDATE_WHEEL] = true;
		memory->vain_pinches = 0;
		finding_of_zoom(&finding, value_of(learner, "bind.pinch_out"),
			value_of(learner, "bind.pinch_in"), growth.factor);
	} else if (growth.kind == GROWTH_SCROLL && !is_learnt) {
		memory->wheel_scrolls = true;
		finding_set(&finding, "bind.pinch_out", "none");
		finding_set(&finding, "bind.pinch_in", "none");
	} else if (memory->has_seen_map || !can_learn_pan(learner)) {
		memory->vain_pinches++; // before there was a map, it may have been made in a menu
	}
	if (finding.count > 0) {
		learn(learner, &finding);
	}
}

/* The player's help */

bool learner_needs_help(const struct learner *learner) {
	return learner->memory.vain_pans >= VAIN_PANS_MAX &&
		strcmp(value_of(learner, "fit.offer"), "true") == 0;
}

bool learner_has_seen_edges_fail(struct learner *learner) {
	if (!learner->memory.edges_are_dead || !watch_begin(&learner->watch)) {
		return false;
	}
	memory_follow_scene(&learner->memory, &learner->watch.trail.key);
	return learner->memory.vain_pans >= VAIN_PANS_MAX;
}

void learner_take_answer(struct learner *learner, const char *answer) {
	static const struct {
		const char *answer;
		struct means means;
	} choices[] = {
		{"arrows", {.style = PAN_KEYS, .keys = ARROW_KEYS}},
		{"wasd", {.style = PAN_KEYS, .keys = WASD_KEYS}},
		{"right-drag", {.style = PAN_DRAG, .button = "button-right"}},
		{"middle-drag", {.style = PAN_DRAG, .button = "button-middle"}},
		{"edges", {.style = PAN_EDGES}},
	};
	if (strcmp(answer, "never") == 0) {
		link_do(&learner->commands, "learn fit.offer=false");
	}
	for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
		if (strcmp(answer, choices[i].answer) == 0) {
			learn_means(learner, &choices[i].means);
		}
	}
}
