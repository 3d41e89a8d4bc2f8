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

struct keyboard {
	struct latches latches;
	uint8_t finger_counts[BTN_MISC];
	uint64_t gesture_count;
	struct point corner_px;  // while it floats
	struct point grabbed_px; // the corner, when a finger landed on the bar
};

static bool floats(const struct world *world) {
	return world->settings->overlay.keyboard == KEYBOARD_FLOATING;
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
	return (struct outcome){0};
}

static void hold(const void *self, bool held[KEY_CNT]) {
	const struct keyboard *keyboard = self;
	for (int code = 0; code < BTN_MISC; code++) {
		held[code] |=
			keyboard->finger_counts[code] > 0 || keyboard->latches.states[code] != LATCH_OFF;
	}
}

/* The world is ahead of the touches that have yet to be taken. */
static bool has_key_down(const struct keyboard *keyboard) {
	static const uint8_t none[sizeof keyboard->finger_counts];
	return memcmp(keyboard->finger_counts, none, sizeof none) != 0;
}

/* A gesture uses up a latch as a key does. */
static void follow(void *self, const struct world *world) {
	struct keyboard *keyboard = self;
	const struct panel_state *state = world->state;
	keyboard->latches.are_spent |= keyboard->gesture_count != state->gesture_count;
	keyboard->gesture_count = state->gesture_count;
	if (!state->game_listens) {
		*keyboard = (struct keyboard){.gesture_count = state->gesture_count,
			.corner_px = keyboard->corner_px,
			.grabbed_px = keyboard->grabbed_px};
	} else if (state->finger_count == 0 && !has_key_down(keyboard)) {
		latches_end_spent(&keyboard->latches);
	}
}

/* Floating */

static double bar_height_px(const struct world *world) {
	return ceil(CONTROL_MIN_MM * world->screen->px_per_mm);
}

static struct rect floating_area_px(const struct world *world, struct point corner_px) {
	struct key_layout layout;
	key_layout_fill_small(&layout, world->screen, 0);
	return place_on_screen(world->screen,
		(struct rect){round(corner_px.x), round(corner_px.y), layout.area_px.width,
			layout.area_px.height + bar_height_px(world)});
}

static struct outcome touch_bar(const struct press *press) {
	struct keyboard *keyboard = press->self;
	if (press->phase == TOUCH_DOWN) {
		struct rect area = floating_area_px(press->world, keyboard->corner_px);
		keyboard->grabbed_px = (struct point){area.x, area.y};
	} else if (press->phase == TOUCH_MOVE) {
		keyboard->corner_px =
			point_add(keyboard->grabbed_px, point_sub(press->output_px, press->landing_px));
	}
	return (struct outcome){0};
}

static struct outcome toggle_floating(const struct press *press) {
	struct outcome outcome = {0};
	outcome_set(&outcome, "overlay.keyboard", floats(press->world) ? "docked" : "floating");
	return outcome;
}

/* It floats in the half of the screen that the last tap, most likely on a text field, is not in. */
static void enter(void *self, const struct world *world, const char *subject) {
	struct keyboard *keyboard = self;
	struct size output = world->screen->output_px;
	double pointer_px = screen_to_output(world->screen, world->state->pointer_game_px).y;
	keyboard->gesture_count = world->state->gesture_count;
	keyboard->corner_px =
		(struct point){(output.width - floating_area_px(world, (struct point){0, 0}).width) / 2,
			pointer_px > 0.55 * output.height ? 0 : output.height};
}

static void list_floating(const struct keyboard *keyboard, const struct world *world,
	struct sheet *sheet, const struct keys *keys) {
	struct rect area = floating_area_px(world, keyboard->corner_px);
	struct key_layout layout;
	key_layout_fill_small(&layout, world->screen, sheet->leaf);
	for (int i = 0; i < layout.count; i++) {
		layout.keys[i].area_px.x += area.x;
		layout.keys[i].area_px.y += area.y + bar_height_px(world);
	}
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = area});
	sheet_add(sheet,
		(struct widget){.area_px = {area.x, area.y, area.width, bar_height_px(world)},
			.family = "keyboard",
			.name = "move",
			.icon = ICON_MAP,
			.tone = TONE_BARE,
			.look = LOOK_RESTING,
			.touched = touch_bar});
	keys_list_at(sheet, world, keys, &layout);
}

/* The page */

static void list(const void *self, const struct world *world, struct sheet *sheet) {
	const struct keyboard *keyboard = self;
	const struct keys keys = {.latches = &keyboard->latches,
		.follows_game = true,
		.key.touched = touch_key,
		.modifier.touched = touch_modifier,
		.hide = go_out,
		.toggle_floating = toggle_floating};
	if (floats(world)) {
		list_floating(keyboard, world, sheet, &keys);
	} else {
		keys_list_docked(sheet, world, keys);
	}
}

static void frame(const void *self, const struct world *world, struct panel_view *view) {
	struct key_layout layout;
	key_layout_fill(&layout, world->screen, 0);
	view->docked_px = floats(world) ? 0 : layout.area_px.height;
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
