#include "panel/pages/keys.h"

#include <stdlib.h>

#include "panel/base/keymap.h"
#include "panel/base/language.h"

/* With no latches, it has the game's modifiers. The caller lets it go. */
static struct xkb_state *make_state(
	const struct page_context *context, const struct latches *latches) {
	const struct panel_state *games = context->state;
	struct xkb_state *state = xkb_state_new(keymap_of(context->settings));
	if (!state) {
		abort();
	}
	if (!latches) {
		xkb_state_update_mask(state, games->depressed_mods, games->latched_mods, games->locked_mods,
			0, 0, games->layout_group);
	}
	for (int code = 0; latches && code < BTN_MISC; code++) {
		if (latches->states[code] != LATCH_OFF) {
			xkb_state_update_key(state, (xkb_keycode_t)code + XKB_CODE_OFFSET, XKB_KEY_DOWN);
		}
	}
	return state;
}

struct key_face keys_face(
	const struct page_context *context, const struct latches *latches, uint16_t code) {
	struct xkb_state *state = make_state(context, latches);
	struct key_face face;
	key_face_read(&face, state, code);
	xkb_state_unref(state);
	return face;
}

void keys_touch_modifier(struct latches *latches, const struct press *press) {
	if (press->phase == TOUCH_DOWN) {
		latches_land(
			latches, press->index, press->now_ms, press->context->settings->touch.double_tap_ms);
	} else if (press->phase != TOUCH_MOVE) {
		latches_lift(latches, press->index, press->phase == TOUCH_CANCEL);
		latches_end_spent(latches);
	}
}

static struct outcome turn_leaf(const struct press *press) {
	return (struct outcome){.turned_leaves = 1};
}

static struct widget own_key(
	const struct page_context *context, const struct keys *keys, uint16_t code) {
	if (code == KEYBOARD_HIDE) {
		return (struct widget){.name = "close", .icon = ICON_HIDE, .tapped = keys->hide};
	}
	if (code == KEYBOARD_MORE) {
		return (struct widget){.name = "more", .label = N_("More"), .tapped = turn_leaf};
	}
	bool floats = context->settings->overlay.keyboard == KEYBOARD_FLOATING;
	return (struct widget){.name = floats ? "dock" : "float",
		.icon = floats ? ICON_DOCK : ICON_FLOAT,
		.disabled = !keys->toggle_floating,
		.tapped = keys->toggle_floating};
}

static struct widget typing_key(
	const struct keys *keys, const struct key_face *face, uint16_t code) {
	static const enum control_look looks[] = {
		[LATCH_OFF] = LOOK_ABSENT, [LATCH_ONCE] = LOOK_LATCHED, [LATCH_LOCKED] = LOOK_LOCKED};
	struct widget key = code_is_modifier(code) ? keys->modifier : keys->key;
	key.family = "key";
	key.name = face->name;
	key.label = face->label;
	key.detail = face->shifted;
	key.is_verbatim = true;
	key.icon = face->icon;
	key.tone = face->types ? TONE_PLAIN : TONE_QUIET;
	key.look = face->is_locked ? LOOK_LOCKED : looks[keys->latches->states[code]];
	key.index = code;
	return key;
}

void keys_list_at(struct sheet *sheet, const struct page_context *context, const struct keys *keys,
	const struct key_layout *layout) {
	struct xkb_state *state = make_state(context, keys->follows_game ? NULL : keys->latches);
	for (int i = 0; i < layout->count; i++) {
		const struct key_place *place = &layout->keys[i];
		struct widget key = {.tone = TONE_QUIET};
		struct key_face face;
		if (place->code >= KEYBOARD_HIDE) {
			key = own_key(context, keys, place->code);
			key.family = "keyboard";
			key.tone = TONE_QUIET;
		} else if (key_face_read(&face, state, place->code)) {
			key = typing_key(keys, &face, place->code);
		}
		key.kind = WIDGET_KEY;
		key.area_px = place->area_px;
		sheet_add(sheet, key);
	}
	xkb_state_unref(state);
}

double keys_list_docked(struct sheet *sheet, const struct page_context *context, struct keys keys) {
	struct key_layout layout;
	key_layout_fill(&layout, context->screen, sheet->leaf);
	sheet_add(
		sheet, (struct widget){.kind = WIDGET_CARD, .area_px = layout.area_px, .tone = TONE_BARE});
	keys_list_at(sheet, context, &keys, &layout);
	return layout.area_px.y;
}
