#include "panel/desk.h"

#include "panel/pages/pages.h"

/* Piles */

const struct page *desk_page(const struct desk *desk, enum slot slot) {
	const struct pile *pile = &desk->piles[slot];
	return pile->count ? pile->items[pile->count - 1].page : NULL;
}

static void *self_at(const struct desk *desk, enum slot slot) {
	const struct pile *pile = &desk->piles[slot];
	return pile->items[pile->count - 1].self;
}

static void go(struct desk *desk, enum slot slot, const struct outcome *outcome) {
	struct pile *pile = &desk->piles[slot];
	if (outcome->way == WAY_STAY) {
		return;
	}
	sheet_let_go(&pile->sheet);
	pile->sheet.leaf = 0;
	int kept_count = outcome->way == WAY_INTO ? pile->count : 0;
	kept_count = outcome->way == WAY_BACK ? pile->count - 1 : kept_count;
	while (pile->count > kept_count) {
		g_free(pile->items[--pile->count].self);
	}
	if (outcome->page) {
		g_assert(pile->count < PILE_MAX);
		pile->items[pile->count].page = outcome->page;
		pile->items[pile->count++].self = g_malloc0(outcome->page->size);
	}
	const struct page *page = desk_page(desk, slot);
	if (page && page->enter) {
		page->enter(self_at(desk, slot), desk->world, outcome->subject);
	}
}

static void show(struct desk *desk, enum slot slot, const struct page *page, bool is_wanted) {
	if (is_wanted != (desk_page(desk, slot) == page)) {
		go(desk, slot, &(struct outcome){.way = WAY_INSTEAD, .page = is_wanted ? page : NULL});
	}
}

/* The magnifier's bar and a question make way for the menu, but the bar stays with the keyboard. */
static bool is_covered(const struct desk *desk, enum slot slot) {
	const struct page *page = desk_page(desk, SLOT_PAGE);
	return page && (slot == SLOT_QUESTION || (slot == SLOT_BAR && page != &KEYBOARD_PAGE));
}

/* Keys */

static void switch_keys(
	struct desk *desk, const bool wanted[KEY_CNT], bool pressed, bool modifiers) {
	for (uint16_t code = 0; code_is_held(code); code++) {
		if (wanted[code] == pressed && desk->held[code] != pressed &&
			code_is_modifier(code) == modifiers) {
			desk->held[code] = pressed;
			desk->output.switch_key(desk->output.data, code, pressed);
		}
	}
}

static void hold_keys(struct desk *desk) {
	bool wanted[KEY_CNT] = {0};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = desk_page(desk, slot);
		if (page && page->hold) {
			page->hold(self_at(desk, slot), wanted);
		}
	}
	switch_keys(desk, wanted, false, false);
	switch_keys(desk, wanted, false, true);
	switch_keys(desk, wanted, true, true);
	switch_keys(desk, wanted, true, false);
}

/* Following */

static void list(struct desk *desk) {
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = desk_page(desk, slot);
		struct sheet *sheet = &desk->piles[slot].sheet;
		sheet_begin(sheet);
		if (is_covered(desk, slot)) {
			sheet_let_go(sheet);
		} else if (page && desk->world->screen->output_px.width > 0) {
			page->list(self_at(desk, slot), desk->world, sheet);
		}
	}
	hold_keys(desk);
}

void desk_follow(struct desk *desk) {
	const struct panel_state *state = desk->world->state;
	if (desk->question_serial != state->question_serial) {
		desk->question_serial = state->question_serial;
		go(desk, SLOT_QUESTION, &(struct outcome){.way = WAY_OUT});
	}
	show(desk, SLOT_NOTICE, &NOTICE_PAGE, !rect_empty(state->restart_px));
	show(desk, SLOT_NOTICE, &START_PAGE, state->lists_games || state->has_failed);
	show(desk, SLOT_DIALOG, &DIALOG_BAR_PAGE, !rect_empty(state->dialog_game_px));
	show(desk, SLOT_QUESTION, &MARKS_PAGE, state->question == QUESTION_MARKS);
	show(desk, SLOT_QUESTION, &QUESTION_PAGE,
		state->question != QUESTION_NONE && state->question != QUESTION_MARKS);
	show(desk, SLOT_LEGEND, &LEGEND_PAGE, state->legend_open);
	show(desk, SLOT_COUNTDOWN, &COUNTDOWN_PAGE, state->countdown_s > 0);
	show(desk, SLOT_MESSAGE, &MESSAGE_PAGE, state->has_message);
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = desk_page(desk, slot);
		if (page && page->follow) {
			page->follow(self_at(desk, slot), desk->world);
		}
	}
	list(desk);
}

/* Input */

static void toggle(struct desk *desk, enum slot slot, const struct page *page) {
	show(desk, slot, page, desk_page(desk, slot) != page);
}

void desk_open(struct desk *desk, const struct page *page) {
	go(desk, SLOT_PAGE, &(struct outcome){.way = WAY_INSTEAD, .page = page});
	list(desk);
}

/* A page that the player has opened stays, and so does a keyboard. */
static void follow_field(struct desk *desk, bool is_asked) {
	const struct page *page = desk_page(desk, SLOT_PAGE);
	if (is_asked && !page) {
		go(desk, SLOT_PAGE,
			&(struct outcome){.way = WAY_INSTEAD, .page = &KEYBOARD_PAGE, .subject = "field"});
	} else if (!is_asked && page == &KEYBOARD_PAGE &&
		keyboard_is_for_field(self_at(desk, SLOT_PAGE))) {
		desk_open(desk, NULL);
	}
}

void desk_call(struct desk *desk, uint16_t code) {
	if (code == CODE_MAGNIFIER) {
		toggle(desk, SLOT_BAR, &MAGNIFIER_PAGE);
	} else if (code == KEY_ESC) {
		desk_open(desk, NULL);
	} else if (code == CALL_FIELD || code == CALL_NO_FIELD) {
		follow_field(desk, code == CALL_FIELD);
	} else {
		toggle(desk, SLOT_PAGE, code == CODE_KEYBOARD ? &KEYBOARD_PAGE : &MENU_PAGE);
	}
	list(desk);
}

static struct rect claim_px(const struct desk *desk, enum slot slot) {
	const struct page *page = desk_page(desk, slot);
	if (!page || !page->route) {
		return (struct rect){0};
	}
	return page->is_modal ? world_output_px(desk->world)
						  : sheet_area_px(&desk->piles[slot].sheet, page->claims_only_buttons);
}

int desk_slot_at(const struct desk *desk, struct point output_px) {
	int slot = SLOT_COUNT - 1;
	while (slot >= 0 && !rect_contains(claim_px(desk, slot), output_px)) {
		slot--;
	}
	return slot;
}

static bool carry_out(struct desk *desk, enum slot slot, const struct outcome *outcome) {
	desk->piles[slot].sheet.leaf += outcome->turned_leaves;
	go(desk, slot, outcome);
	desk->output.request(desk->output.data, outcome);
	if (outcome->pressed_code) {
		desk->output.switch_key(desk->output.data, outcome->pressed_code, true);
		desk->output.switch_key(desk->output.data, outcome->pressed_code, false);
	}
	return outcome->chore || outcome->pressed_code || outcome->answer;
}

bool desk_touch(struct desk *desk, const struct finger_change *change) {
	bool has_changed_world = false;
	int landing_slot = desk_slot_at(desk, change->output_px);
	for (int slot = SLOT_COUNT - 1; slot >= 0; slot--) {
		const struct page *page = desk_page(desk, slot);
		if (!page || (change->phase == TOUCH_DOWN && slot != landing_slot)) {
			continue;
		}
		struct outcome outcome = sheet_touch(&desk->piles[slot].sheet, change, self_at(desk, slot),
			desk->world, page->tapped_beside);
		has_changed_world |= carry_out(desk, slot, &outcome);
		g_free(outcome.changes);
	}
	list(desk);
	return has_changed_world;
}

struct panel_view desk_view(const struct desk *desk) {
	G_STATIC_ASSERT((int)SLOT_COUNT <= (int)CLAIMS_MAX);
	struct panel_view view = {0};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = desk_page(desk, slot);
		if (!page) {
			continue;
		}
		if (slot == SLOT_PAGE) {
			g_strlcpy(view.page, page->name, sizeof view.page);
		}
		view.is_modal |= page->is_modal;
		view.hides_controls |= page->hides_controls;
		view.claims[slot].area_px = claim_px(desk, slot);
		g_strlcpy(view.claims[slot].route, page->route ? page->route : "", WORD_MAX);
		if (page->frame) {
			page->frame(self_at(desk, slot), desk->world, &view);
		}
	}
	return view;
}

/* Life */

void desk_init(struct desk *desk, const struct world *world, struct desk_output output) {
	*desk = (struct desk){.world = world, .output = output};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		sheet_init(&desk->piles[slot].sheet);
	}
}

void desk_finish(struct desk *desk) {
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		go(desk, slot, &(struct outcome){.way = WAY_OUT});
		sheet_finish(&desk->piles[slot].sheet);
	}
}
