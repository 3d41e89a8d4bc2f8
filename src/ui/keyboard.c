#include "ui/keyboard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wlr/types/wlr_keyboard.h>

#include "ui/key_face.h"
#include "ui/key_layout.h"
#include "ui/menu.h"

struct rect keyboard_area_px(const struct screen *screen) {
	struct key_layout layout;
	key_layout_fill(&layout, screen, 0);
	return layout.area_px;
}

static void send_key(struct menu *menu, uint16_t code, bool pressed) {
	if (menu->page == &KEYBOARD_PAGE) {
		filter_script_chord(menu->subjects.filter, &(struct chord){.codes = {code}, .count = 1},
			pressed, menu->now_us);
	}
}

/* Modifiers */

static struct modifier *modifier_of(struct keyboard *keyboard, uint16_t code) {
	struct modifier *modifier = keyboard->modifiers;
	while (modifier->code && modifier->code != code) {
		modifier++;
	}
	modifier->code = code;
	return modifier;
}

static void set_latch(struct menu *menu, struct modifier *modifier, enum latch latch) {
	if ((modifier->latch == LATCH_OFF) != (latch == LATCH_OFF)) {
		send_key(menu, modifier->code, latch != LATCH_OFF);
	}
	modifier->latch = latch;
}

static void end_spent_latches(struct menu *menu) {
	struct keyboard *keyboard = &menu->keyboard;
	if (!keyboard->latches_spent) {
		return;
	}
	keyboard->latches_spent = false;
	for (int i = 0; i < MODIFIERS_MAX; i++) {
		struct modifier *modifier = &keyboard->modifiers[i];
		// Under a finger it acts as a real modifier, and ends with the lift.
		if (modifier->latch == LATCH_ONCE && modifier->finger_count > 0) {
			keyboard->latches_spent = true;
		} else if (modifier->latch == LATCH_ONCE) {
			set_latch(menu, modifier, LATCH_OFF);
		}
	}
}

static void touch_modifier(
	struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase) {
	struct keyboard *keyboard = &menu->keyboard;
	struct modifier *modifier = modifier_of(keyboard, (uint16_t)finger->index);
	if (phase == TOUCH_DOWN) {
		uint64_t double_tap_us = ms_to_us(menu_settings(menu)->touch.double_tap_ms);
		bool locks =
			modifier->latch == LATCH_ONCE && menu->now_us - keyboard->latched_us <= double_tap_us;
		if (modifier->latch == LATCH_OFF) {
			end_spent_latches(menu);
			set_latch(menu, modifier, LATCH_ONCE);
			keyboard->latched_us = menu->now_us;
		} else {
			set_latch(menu, modifier, locks ? LATCH_LOCKED : LATCH_OFF);
		}
		modifier->finger_count++;
	} else if (phase == TOUCH_UP) {
		modifier->finger_count--;
		end_spent_latches(menu);
	} else if (phase == TOUCH_CANCEL) {
		modifier->finger_count--;
		set_latch(menu, modifier, LATCH_OFF);
	}
}

/* Typing */

static void touch_key(
	struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase) {
	if (phase == TOUCH_DOWN) {
		end_spent_latches(menu); // a quick second letter is no capital, though the first is down
		send_key(menu, (uint16_t)finger->index, true);
		menu->keyboard.latches_spent = true;
	} else if (phase != TOUCH_MOVE) {
		send_key(menu, (uint16_t)finger->index, false);
		end_spent_latches(menu);
	}
}

void keyboard_note_gesture(struct keyboard *keyboard) {
	keyboard->latches_spent = true;
}

void keyboard_let_go(struct menu *menu) {
	for (int i = 0; i < MODIFIERS_MAX; i++) {
		set_latch(menu, &menu->keyboard.modifiers[i], LATCH_OFF);
	}
	menu->keyboard = (struct keyboard){0};
}

void keyboard_follow_game(struct menu *menu) {
	const struct filter *filter = menu->subjects.filter;
	if (menu->page != &KEYBOARD_PAGE) {
		return;
	}
	if (!facts_game_listens(filter_facts(filter))) {
		// The key that hides the keyboard still works.
		if (menu->keyboard.modifiers[0].code) {
			sheet_let_go(&menu->sheet, menu);
			keyboard_let_go(menu);
		}
	} else if (filter_status(filter).finger_count == 0) {
		end_spent_latches(menu);
	}
}

/* For the editor */

/* The game's modifiers while it is typed to, and else the latches. The caller lets it go. */
static struct xkb_state *make_state(const struct menu *menu) {
	const struct wlr_keyboard_modifiers *games = menu->subjects.modifiers;
	struct xkb_state *state = xkb_state_new(menu->subjects.configuration->current->keymap);
	if (!state) {
		abort();
	}
	if (menu->page == &KEYBOARD_PAGE) {
		xkb_state_update_mask(
			state, games->depressed, games->latched, games->locked, 0, 0, games->group);
		return state;
	}
	for (int i = 0; i < MODIFIERS_MAX; i++) {
		const struct modifier *modifier = &menu->keyboard.modifiers[i];
		if (modifier->latch != LATCH_OFF) {
			xkb_state_update_key(state, modifier->code + XKB_CODE_OFFSET, XKB_KEY_DOWN);
		}
	}
	return state;
}

static void write_label(struct menu *menu, int index) {
	struct xkb_state *state = make_state(menu);
	struct key_face face;
	key_face_read(&face, state, (uint16_t)index);
	xkb_state_unref(state);
	menu->keyboard.latches_spent = true;
	end_spent_latches(menu);
	editor_write_label(menu, (uint16_t)index, face.types ? face.label : "");
}

static void choose_key(struct menu *menu, int index) {
	uint16_t code = (uint16_t)index;
	struct keyboard *keyboard = &menu->keyboard;
	// A modifier waits for its key. Tapped again, it is the key.
	if (code_is_modifier(code) && modifier_of(keyboard, code)->latch == LATCH_OFF) {
		modifier_of(keyboard, code)->latch = LATCH_ONCE;
		return;
	}
	struct chord chord = {0};
	for (int i = 0; i < MODIFIERS_MAX && chord.count < CHORD_MAX - 1; i++) {
		if (keyboard->modifiers[i].latch != LATCH_OFF && keyboard->modifiers[i].code != code) {
			chord.codes[chord.count++] = keyboard->modifiers[i].code;
		}
	}
	chord.codes[chord.count++] = code;
	editor_take_chord(menu, &chord);
}

/* Listing */

static void hide(struct menu *menu, int unused) {
	menu_open(menu, menu->page == &KEYBOARD_PAGE ? NULL : &EDITOR_PAGE);
}

static void turn_leaf(struct menu *menu, int unused) {
	menu->leaf++;
}

static enum control_look look_of(const struct keyboard *keyboard, uint16_t code) {
	for (int i = 0; i < MODIFIERS_MAX; i++) {
		const struct modifier *modifier = &keyboard->modifiers[i];
		if (modifier->code == code && modifier->latch != LATCH_OFF) {
			return modifier->latch == LATCH_LOCKED ? LOOK_LOCKED : LOOK_LATCHED;
		}
	}
	return LOOK_ABSENT;
}

static void list_key(struct menu *menu, struct xkb_state *state, const struct key_place *place) {
	struct widget key = {
		.kind = WIDGET_KEY, .area_px = place->area_px, .tone = TONE_QUIET, .family = "keyboard"};
	struct key_face face;
	if (place->code == KEYBOARD_HIDE) {
		key.name = "close";
		key.icon = ICON_HIDE;
		key.tapped = hide;
	} else if (place->code == KEYBOARD_MORE) {
		key.name = "more";
		key.label = "More";
		key.tapped = turn_leaf;
	} else if (key_face_read(&face, state, place->code)) {
		key.family = "key";
		key.name = face.name;
		key.label = face.label;
		key.detail = face.shifted;
		key.icon = face.icon;
		key.tone = face.types ? TONE_PLAIN : TONE_QUIET;
		key.look = face.is_locked ? LOOK_LOCKED : look_of(&menu->keyboard, place->code);
		key.index = place->code;
		if (menu->page == &KEY_CHOICE_PAGE) {
			key.tapped = choose_key;
		} else if (code_is_modifier(place->code)) {
			key.touched = touch_modifier;
		} else if (menu->page == &LABEL_PAGE) {
			key.tapped = write_label;
		} else {
			key.touched = touch_key;
		}
	}
	sheet_add(&menu->sheet, key);
}

static void list_keys(struct menu *menu) {
	struct key_layout layout;
	key_layout_fill(&layout, menu_screen(menu), menu->leaf);
	sheet_add(&menu->sheet,
		(struct widget){.kind = WIDGET_CARD, .area_px = layout.area_px, .tone = TONE_BARE});
	struct xkb_state *state = make_state(menu);
	for (int i = 0; i < layout.count; i++) {
		list_key(menu, state, &layout.keys[i]);
	}
	xkb_state_unref(state);
}

static void list_choice(struct menu *menu) {
	list_keys(menu);
	editor_list_other_actions(menu, keyboard_area_px(menu_screen(menu)).y);
}

static void list_label(struct menu *menu) {
	list_keys(menu);
	editor_list_label(menu, keyboard_area_px(menu_screen(menu)).y);
}

const struct page KEYBOARD_PAGE = {.name = "keyboard", .hides_controls = true, .list = list_keys};
const struct page KEY_CHOICE_PAGE = {.name = "editor", .is_modal = true, .list = list_choice};
const struct page LABEL_PAGE = {.name = "editor", .is_modal = true, .list = list_label};
