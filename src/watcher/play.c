#include "watcher/play.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VAIN_PANS_MAX = 2, DRAGS_TO_WATCH = 3 };

static const double MAP_SHARE = 0.1;   // of the picture; less that moves is a list or a piece
static const double LIST_SHARE = 0.15; // of the picture's width, to each side of the fingers
static const double STALE_RATE = 0.15; // by which a stored rate may be out

static const struct method EDGES = {.style = PAN_EDGES};
static const struct method WHEEL = {.style = PAN_WHEEL};
static const struct method LEFT_DRAG = {.style = PAN_DRAG, .source = SOURCE_LEFT, .rate = {1, 1}};

/* Settings */

static bool is_from(const struct play *play, const char *key, const char *layer) {
	return strcmp(watch_layer(&play->watch, key), layer) == 0;
}

/* Whether nobody has chosen that setting, neither a profile nor the player. */
static bool is_open(const struct play *play, const char *key) {
	return strcmp(get_text(play->watch.status, "profile"), "unknown") == 0 &&
		(is_from(play, key, "shipped") || is_from(play, key, "learnt"));
}

static struct method in_force(const struct play *play) {
	return method_in_force(play->watch.settings, play->watch.units);
}

static struct methods agreed(const struct play *play) {
	return methods_agreed(play->watch.settings, play->watch.units);
}

/* It becomes the game's first method. The one that was stays among the others. */
static void learn_method(struct play *play, const struct method *method) {
	static const char *const rates[] = {
		"pan.ratio_x", "pan.ratio_y", "pan.step_x_px", "pan.step_y_px"};
	struct finding finding;
	method_describe(method, play->watch.units, &finding);
	for (size_t i = 0; i < sizeof rates / sizeof *rates && method->rate.x == 0; i++) {
		finding_set(&finding, rates[i], "%s", ""); // those that are stored are another method's
	}
	finding_learn(&finding, &play->watch.link);
}

static void agree_to(struct play *play, const struct method *method) {
	struct methods methods = agreed(play);
	methods_add(&methods, *method);
	char text[TEXT_MAX_BYTES];
	methods_print(&methods, text);
	link_do(&play->watch.link, "learn fit.methods=%s", text);
}

bool play_prepare(struct play *play) {
	struct memory *memory = &play->memory;
	if (!watch_prepare(&play->watch)) {
		return false;
	}
	memory_follow_game(memory, play->watch.status);
	play->watch.track.pace = memory->pace;
	struct method method = in_force(play);
	if (!method_equal(&method, &memory->in_force) || method.invert != memory->in_force.invert) {
		memory->in_force = method;
		memory->proven.count = 0;
	}
	// Earlier releases learnt this where the wheel scrolls.
	if (is_from(play, "bind.pinch_out", "learnt") &&
		strcmp(watch_setting(&play->watch, "bind.pinch_out"), "none") == 0) {
		link_do(&play->watch.link, "learn bind.pinch_out=enlarge bind.pinch_in=shrink");
	}
	return true;
}

/* Pans */

static void add_with_rate(struct play *play, struct methods *methods, struct method method) {
	const struct method *proven = methods_find(&play->memory.proven, &method);
	methods_add(methods, proven ? *proven : method);
}

/* Agreeing to a button is agreeing to every way of using it. */
static bool is_allowed(const struct methods *allowed, const struct method *method) {
	for (int i = 0; i < allowed->count; i++) {
		if (allowed->items[i].source == method->source) {
			return true;
		}
	}
	return false;
}

/* What worked last comes first, but a list's wheel only near that list, since it may zoom a map. */
static struct methods methods_for(struct play *play, const struct chase_report *gesture) {
	struct memory *memory = &play->memory;
	struct methods methods = {0};
	if (!gesture->is_checked) {
		add_with_rate(play, &methods, gesture->kind == CHASE_DRAG ? LEFT_DRAG : in_force(play));
		return methods;
	}
	if (gesture->kind == CHASE_SCROLL) {
		double notch_px = strtod(watch_setting(&play->watch, "touch.scroll_step_mm"), NULL) *
			get_number(json_object_object_get(play->watch.status, "output"), "px_per_mm");
		methods_add(&methods, (struct method){.style = PAN_WHEEL, .rate.y = fmax(1, notch_px)});
		return methods;
	}
	struct methods allowed = agreed(play);
	allowed.count = (int)fmin(allowed.count, METHODS_MAX - 2);
	methods_add(&allowed, EDGES);
	methods_add(&allowed, WHEEL);
	if (rect_contains(memory->list_px, gesture->origin_px)) {
		add_with_rate(play, &methods, *methods_find(&allowed, &WHEEL));
	}
	for (int i = 0; i < memory->proven.count; i++) {
		const struct method *method = &memory->proven.items[i];
		if (is_allowed(&allowed, method) && (method->style != PAN_WHEEL || method->is_proven[0])) {
			methods_add(&methods, *method);
		}
	}
	for (int i = 0; i < allowed.count; i++) {
		add_with_rate(play, &methods, allowed.items[i]);
	}
	return methods;
}

static void remember(struct memory *memory, const struct method *method) {
	struct methods earlier = memory->proven;
	memory->proven = (struct methods){.count = 1, .items = {*method}};
	for (int i = 0; i < earlier.count; i++) {
		methods_add(&memory->proven, earlier.items[i]);
	}
}

static void store(struct play *play, const struct method *method) {
	struct method first = in_force(play);
	struct methods methods = agreed(play);
	bool is_first = method_equal(method, &first);
	bool is_stale =
		point_distance(method->rate, first.rate) > STALE_RATE * point_length(first.rate);
	if (!method_is_safe(method) && !methods_find(&methods, method)) {
		agree_to(play, method); // another way to use a button that the player has agreed to
	}
	if (is_open(play, "pan.style") && (is_first ? is_stale : first.rate.x == 0)) {
		learn_method(play, method);
	}
}

static bool is_across(struct point way) {
	return fabs(way.x) >= fabs(way.y);
}

static void note_success(struct play *play, struct search *search) {
	struct memory *memory = &play->memory;
	const struct chase_report *gesture = &play->watch.gesture;
	const struct method *method = search_method(search);
	bool is_list = method->style == PAN_WHEEL && !method->is_proven[0];
	remember(memory, method);
	if (is_list) {
		double reach_px = LIST_SHARE * play->watch.picture_px.width;
		memory->list_px = (struct rect){gesture->origin_px.x - reach_px, play->watch.picture_px.y,
			2 * reach_px, play->watch.picture_px.height};
		return;
	}
	if (rect_contains(memory->list_px, gesture->origin_px)) {
		memory->list_px = (struct rect){0};
	}
	memory->vain_pans = memory->drags_to_watch = 0;
	if (is_across(gesture->wanted_px)) {
		memory->last_way.x = gesture->wanted_px.x;
	} else {
		memory->last_way.y = gesture->wanted_px.y;
	}
	if (search->verdict == VERDICT_FOLLOWED && gesture->is_checked) {
		store(play, method);
	}
}

static void note_vain_pan(struct memory *memory, struct point way_px) {
	double along_last =
		is_across(way_px) ? way_px.x * memory->last_way.x : way_px.y * memory->last_way.y;
	if (along_last <= 0) {
		memory->vain_pans++;
		memory->drags_to_watch = DRAGS_TO_WATCH;
	}
}

/* Pinches */

static double notch_growth(const struct play *play) {
	return log1p(strtod(watch_setting(&play->watch, "touch.pinch_step_percent"), NULL) / 100);
}

static void follow_pinch(struct play *play) {
	struct watch *watch = &play->watch;
	struct search search = {0};
	methods_add(&search.methods, (struct method){.style = PAN_WHEEL, .rate.x = notch_growth(play)});
	watch_follow(watch, &search);
	double growth = search_method(&search)->rate.x;
	if (search.verdict == VERDICT_FOLLOWED && fabs(growth / notch_growth(play) - 1) > STALE_RATE &&
		is_open(play, "bind.pinch_out") && is_open(play, "touch.pinch_step_percent")) {
		struct finding finding;
		finding_of_zoom(&finding, watch_setting(watch, "bind.pinch_out"),
			watch_setting(watch, "bind.pinch_in"), growth);
		finding_learn(&finding, &watch->link);
	}
}

void play_follow(struct play *play) {
	struct watch *watch = &play->watch;
	struct memory *memory = &play->memory;
	enum chase_kind kind = watch->next.kind;
	bool is_steered = watch->next.is_checked || watch->next.is_timed;
	if (kind == CHASE_PINCH) {
		follow_pinch(play);
	} else if (kind == CHASE_DRAG ? memory->drags_to_watch > 0 : is_steered) {
		struct search search = {.methods = methods_for(play, &watch->next)};
		watch_follow(watch, &search);
		if (kind == CHASE_DRAG) {
			memory->drags_to_watch--;
			play->has_seen_drag |=
				search.verdict == VERDICT_FOLLOWED && search.whole_share > MAP_SHARE;
		} else if (search.verdict >= VERDICT_MOVED) {
			note_success(play, &search);
		} else if (search.verdict == VERDICT_VAIN && kind == CHASE_PAN) {
			note_vain_pan(memory, watch->gesture.wanted_px);
			struct glance now = glance_at(&watch->track.key);
			play->may_offer = !glances_are_alike(&now, &memory->declined);
		}
	} else {
		watch->has_new_gesture = false;
	}
	memory->pace = watch->track.pace;
}

/* The player's help */

const char *play_question(const struct play *play) {
	if (strcmp(watch_setting(&play->watch, "fit.offer"), "true") != 0) {
		return NULL;
	}
	if (play->has_seen_drag) {
		return "drag";
	}
	return play->may_offer && play->memory.vain_pans >= VAIN_PANS_MAX ? "offer" : NULL;
}

void play_take_answer(struct play *play, const char *answer) {
	const struct {
		const char *answer;
		struct method method;
	} choices[] = {
		{"arrows", {.style = PAN_KEYS, .source = SOURCE_ARROWS}},
		{"wasd", {.style = PAN_KEYS, .source = SOURCE_WASD}},
		{"right-drag", {.style = PAN_DRAG, .source = SOURCE_RIGHT}},
		{"middle-drag", {.style = PAN_DRAG, .source = SOURCE_MIDDLE}},
		{"edges", EDGES},
		{"yes", LEFT_DRAG},
	};
	play->memory.vain_pans = play->memory.drags_to_watch = 0;
	play->has_seen_drag = false;
	for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
		if (strcmp(answer, choices[i].answer) == 0) {
			agree_to(play, &choices[i].method);
			learn_method(play, &choices[i].method);
			return;
		}
	}
	play->memory.declined = glance_at(&play->watch.track.key);
	if (strcmp(answer, "never") == 0) {
		link_do(&play->watch.link, "learn fit.offer=false");
	}
}
