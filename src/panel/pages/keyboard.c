/*
 * The keyboard that types in the game. A key is down for as long as its finger is, so it repeats
 * as a real one does. Docked, it takes room from the picture; floating, it is dragged by its bar.
 */
#include <math.h>
#include <string.h>

#include "core/input/layout.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/keys.h"
#include "panel/pages/pages.h"

static const double FIELD_MARGIN_MM = 2;

struct keyboard {
	struct latches latches;
	uint8_t finger_counts[BTN_MISC];
	uint64_t gesture_count;
	bool is_for_field;
	struct rect field_game_px; // that it last kept clear of
	struct point corner_px;    // while it floats
	struct point grabbed_px;   // the corner, when a finger landed on the bar
};

static bool floats(const struct page_context *context) {
	return context->settings->overlay.keyboard == KEYBOARD_FLOATING;
}

/* Typing */

static struct outcome touch_modifier(const struct press *press) {
	struct keyboard *keyboard = press->self;
	keys_touch_modifier(&keyboard->latches, press);
	return (struct outcome){0};
}

static struct outcome touch_key(const struct press *press) {
	struct keyboard *keyboard = press->self;
	uint8_t *count = &keyboard->finger_counts[press->index];
	if (press->phase != TOUCH_MOVE) {
		// At a landing too: a quick second letter is no capital, though the first is down.
		latches_end_spent(&keyboard->latches);
		keyboard->latches.are_spent |= press->phase == TOUCH_DOWN;
		*count += press->phase == TOUCH_DOWN ? 1 : -(*count > 0);
	}
	bool ends = keyboard->is_for_field && press->index == KEY_ENTER && press->phase == TOUCH_UP;
	return (struct outcome){.way = ends ? WAY_OUT : WAY_STAY};
}

static void hold(const void *self, bool held[KEY_CNT]) {
	const struct keyboard *keyboard = self;
	for (int code = 0; code < BTN_MISC; code++) {
		held[code] |=
			keyboard->finger_counts[code] > 0 || keyboard->latches.states[code] != LATCH_OFF;
	}
}

/* The context is ahead of the touches that have yet to be taken. */
static bool has_key_down(const struct keyboard *keyboard) {
	static const uint8_t none[sizeof keyboard->finger_counts];
	return memcmp(keyboard->finger_counts, none, sizeof none) != 0;
}

/* A gesture uses up a latch as a key does. */
static void follow_latches(struct keyboard *keyboard, const struct page_context *context) {
	const struct panel_state *state = context->state;
	keyboard->latches.are_spent |= keyboard->gesture_count != state->gesture_count;
	keyboard->gesture_count = state->gesture_count;
	if (!state->game_listens) {
		*keyboard = (struct keyboard){.gesture_count = state->gesture_count,
			.is_for_field = keyboard->is_for_field,
			.field_game_px = keyboard->field_game_px,
			.corner_px = keyboard->corner_px,
			.grabbed_px = keyboard->grabbed_px};
	} else if (state->finger_count == 0 && !has_key_down(keyboard)) {
		latches_end_spent(&keyboard->latches);
	}
}

/* Floating */

static double bar_height_px(const struct page_context *context) {
	return ceil(CONTROL_MIN_MM * context->screen->px_per_mm);
}

static struct rect floating_area_px(const struct page_context *context, struct point corner_px) {
	struct key_layout layout;
	key_layout_fill_small(&layout, context->screen, 0);
	return place_on_screen(context->screen,
		(struct rect){round(corner_px.x), round(corner_px.y), layout.area_px.width,
			layout.area_px.height + bar_height_px(context)});
}

static struct outcome touch_bar(const struct press *press) {
	struct keyboard *keyboard = press->self;
	if (press->phase == TOUCH_DOWN) {
		struct rect area = floating_area_px(press->context, keyboard->corner_px);
		keyboard->grabbed_px = (struct point){area.x, area.y};
	} else if (press->phase == TOUCH_MOVE) {
		keyboard->corner_px =
			point_add(keyboard->grabbed_px, point_sub(press->output_px, press->landing_px));
	}
	return (struct outcome){0};
}

static struct outcome toggle_floating(const struct press *press) {
	struct outcome outcome = {0};
	outcome_set(&outcome, "overlay.keyboard", floats(press->context) ? "docked" : "floating");
	return outcome;
}

/* The whole line that the field lies on. */
static struct rect field_px(const struct page_context *context) {
	const struct screen *screen = context->screen;
	struct rect field =
		rect_map_rect(screen->game_px, screen->picture_px, context->state->field_game_px);
	struct rect line = {0, field.y, screen->output_px.width, field.height};
	return rect_inset(line, -FIELD_MARGIN_MM * screen->px_per_mm);
}

/* At the bottom, unless it would cover the field there and the top has more room. */
static void float_clear(struct keyboard *keyboard, const struct page_context *context) {
	struct size output = context->screen->output_px;
	struct rect area = floating_area_px(context, (struct point){0, 0});
	struct rect field = field_px(context);
	double below_px = output.height - field.y - field.height;
	keyboard->corner_px = (struct point){(output.width - area.width) / 2,
		below_px < area.height && field.y > below_px ? 0 : output.height};
}

/* It makes way for another field, though never under a finger. */
static void follow(void *self, const struct page_context *context) {
	struct keyboard *keyboard = self;
	struct rect field = context->state->field_game_px;
	follow_latches(keyboard, context);
	if (keyboard->is_for_field && field.y != keyboard->field_game_px.y &&
		context->state->finger_count == 0 && !has_key_down(keyboard)) {
		keyboard->field_game_px = field;
		struct rect area = floating_area_px(context, keyboard->corner_px);
		if (!rect_empty(rect_intersection(area, field_px(context)))) {
			float_clear(keyboard, context);
		}
	}
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct keyboard *keyboard = self;
	keyboard->gesture_count = context->state->gesture_count;
	keyboard->is_for_field = subject[0];
	float_clear(keyboard, context);
}

bool keyboard_is_for_field(const void *self) {
	return ((const struct keyboard *)self)->is_for_field;
}

static void list_floating(const struct keyboard *keyboard, const struct page_context *context,
	struct sheet *sheet, const struct keys *keys) {
	struct rect area = floating_area_px(context, keyboard->corner_px);
	struct key_layout layout;
	key_layout_fill_small(&layout, context->screen, sheet->leaf);
	for (int i = 0; i < layout.count; i++) {
		layout.keys[i].area_px.x += area.x;
		layout.keys[i].area_px.y += area.y + bar_height_px(context);
	}
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = area});
	sheet_add(sheet,
		(struct widget){.area_px = {area.x, area.y, area.width, bar_height_px(context)},
			.family = "keyboard",
			.name = "move",
			.icon = ICON_GRIP,
			.tone = TONE_BARE,
			.look = LOOK_RESTING,
			.touched = touch_bar});
	keys_list_at(sheet, context, keys, &layout);
}

/* The page */

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct keyboard *keyboard = self;
	const struct keys keys = {.latches = &keyboard->latches,
		.follows_game = true,
		.key.touched = touch_key,
		.modifier.touched = touch_modifier,
		.hide = go_out,
		.toggle_floating = toggle_floating};
	if (floats(context)) {
		list_floating(keyboard, context, sheet, &keys);
	} else {
		keys_list_docked(sheet, context, keys);
	}
}

static void frame(const void *self, const struct page_context *context, struct panel_view *view) {
	struct key_layout layout;
	key_layout_fill(&layout, context->screen, 0);
	view->docked_px = floats(context) ? 0 : layout.area_px.height;
}

const struct page KEYBOARD_PAGE = {.name = "keyboard",
	.route = "keyboard",
	.size = sizeof(struct keyboard),
	.hides_controls = true,
	.list = list,
	.enter = enter,
	.follow = follow,
	.hold = hold,
	.frame = frame};
