#include "panel/open_pages.h"

#include "panel/pages/pages.h"

/* Stacks of pages */

const struct page *open_pages_page(const struct open_pages *open_pages, enum slot slot) {
	const struct page_stack *stack = &open_pages->stacks[slot];
	return stack->count ? stack->items[stack->count - 1].page : NULL;
}

static void *self_at(const struct open_pages *open_pages, enum slot slot) {
	const struct page_stack *stack = &open_pages->stacks[slot];
	return stack->items[stack->count - 1].self;
}

static void go(struct open_pages *open_pages, enum slot slot, const struct outcome *outcome) {
	struct page_stack *stack = &open_pages->stacks[slot];
	if (outcome->way == WAY_STAY) {
		return;
	}
	sheet_let_go(&stack->sheet);
	stack->sheet.leaf = 0;
	int kept_count = outcome->way == WAY_INTO ? stack->count : 0;
	kept_count = outcome->way == WAY_BACK ? stack->count - 1 : kept_count;
	while (stack->count > kept_count) {
		g_free(stack->items[--stack->count].self);
	}
	if (outcome->page) {
		g_assert(stack->count < PAGE_STACK_MAX);
		stack->items[stack->count].page = outcome->page;
		stack->items[stack->count++].self = g_malloc0(outcome->page->size);
	}
	const struct page *page = open_pages_page(open_pages, slot);
	if (page && page->enter) {
		page->enter(self_at(open_pages, slot), open_pages->context, outcome->subject);
	}
}

static void show(
	struct open_pages *open_pages, enum slot slot, const struct page *page, bool is_wanted) {
	if (is_wanted != (open_pages_page(open_pages, slot) == page)) {
		go(open_pages, slot,
			&(struct outcome){.way = WAY_INSTEAD, .page = is_wanted ? page : NULL});
	}
}

/* The magnifier's bar and a question make way for the menu, but the bar stays with the keyboard. */
static bool is_covered(const struct open_pages *open_pages, enum slot slot) {
	const struct page *page = open_pages_page(open_pages, SLOT_PAGE);
	return page && (slot == SLOT_QUESTION || (slot == SLOT_BAR && page != &KEYBOARD_PAGE));
}

/* Keys */

static void switch_keys(
	struct open_pages *open_pages, const bool wanted[KEY_CNT], bool pressed, bool modifiers) {
	for (uint16_t code = 0; code_is_held(code); code++) {
		if (wanted[code] == pressed && open_pages->held[code] != pressed &&
			code_is_modifier(code) == modifiers) {
			open_pages->held[code] = pressed;
			open_pages->output.switch_key(open_pages->output.data, code, pressed);
		}
	}
}

static void hold_keys(struct open_pages *open_pages) {
	bool wanted[KEY_CNT] = {0};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = open_pages_page(open_pages, slot);
		if (page && page->hold) {
			page->hold(self_at(open_pages, slot), wanted);
		}
	}
	switch_keys(open_pages, wanted, false, false);
	switch_keys(open_pages, wanted, false, true);
	switch_keys(open_pages, wanted, true, true);
	switch_keys(open_pages, wanted, true, false);
}

/* Following */

static void list(struct open_pages *open_pages) {
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = open_pages_page(open_pages, slot);
		struct sheet *sheet = &open_pages->stacks[slot].sheet;
		sheet_begin(sheet);
		if (is_covered(open_pages, slot)) {
			sheet_let_go(sheet);
		} else if (page && open_pages->context->screen->output_px.width > 0) {
			page->list(self_at(open_pages, slot), open_pages->context, sheet);
		}
	}
	hold_keys(open_pages);
}

void open_pages_follow(struct open_pages *open_pages) {
	const struct panel_state *state = open_pages->context->state;
	if (open_pages->question_serial != state->question_serial) {
		open_pages->question_serial = state->question_serial;
		go(open_pages, SLOT_QUESTION, &(struct outcome){.way = WAY_OUT});
	}
	show(open_pages, SLOT_NOTICE, &NOTICE_PAGE, !rect_empty(state->restart_px));
	show(open_pages, SLOT_NOTICE, &START_PAGE, state->lists_games || state->has_failed);
	show(open_pages, SLOT_DIALOG, &DIALOG_BAR_PAGE, !rect_empty(state->dialog_game_px));
	show(open_pages, SLOT_QUESTION, &MARKS_PAGE, state->question == QUESTION_MARKS);
	show(open_pages, SLOT_QUESTION, &QUESTION_PAGE,
		state->question != QUESTION_NONE && state->question != QUESTION_MARKS);
	show(open_pages, SLOT_LEGEND, &LEGEND_PAGE, state->legend_open);
	show(open_pages, SLOT_COUNTDOWN, &COUNTDOWN_PAGE, state->countdown_s > 0);
	show(open_pages, SLOT_MESSAGE, &MESSAGE_PAGE, state->has_message);
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = open_pages_page(open_pages, slot);
		if (page && page->follow) {
			page->follow(self_at(open_pages, slot), open_pages->context);
		}
	}
	list(open_pages);
}

/* Input */

static void toggle(struct open_pages *open_pages, enum slot slot, const struct page *page) {
	show(open_pages, slot, page, open_pages_page(open_pages, slot) != page);
}

void open_pages_open(struct open_pages *open_pages, const struct page *page) {
	go(open_pages, SLOT_PAGE, &(struct outcome){.way = WAY_INSTEAD, .page = page});
	list(open_pages);
}

/* A page that the player has opened stays, and so does a keyboard. */
static void follow_field(struct open_pages *open_pages, bool is_asked) {
	const struct page *page = open_pages_page(open_pages, SLOT_PAGE);
	if (is_asked && !page) {
		go(open_pages, SLOT_PAGE,
			&(struct outcome){.way = WAY_INSTEAD, .page = &KEYBOARD_PAGE, .subject = "field"});
	} else if (!is_asked && page == &KEYBOARD_PAGE &&
		keyboard_is_for_field(self_at(open_pages, SLOT_PAGE))) {
		open_pages_open(open_pages, NULL);
	}
}

void open_pages_call(struct open_pages *open_pages, uint16_t code) {
	if (code == CODE_MAGNIFIER) {
		toggle(open_pages, SLOT_BAR, &MAGNIFIER_PAGE);
	} else if (code == KEY_ESC) {
		open_pages_open(open_pages, NULL);
	} else if (code == CALL_FIELD || code == CALL_NO_FIELD) {
		follow_field(open_pages, code == CALL_FIELD);
	} else {
		toggle(open_pages, SLOT_PAGE, code == CODE_KEYBOARD ? &KEYBOARD_PAGE : &MENU_PAGE);
	}
	list(open_pages);
}

static struct rect claim_px(const struct open_pages *open_pages, enum slot slot) {
	const struct page *page = open_pages_page(open_pages, slot);
	if (!page || !page->route) {
		return (struct rect){0};
	}
	return page->is_modal
		? context_output_px(open_pages->context)
		: sheet_area_px(&open_pages->stacks[slot].sheet, page->claims_only_buttons);
}

int open_pages_slot_at(const struct open_pages *open_pages, struct point output_px) {
	int slot = SLOT_COUNT - 1;
	while (slot >= 0 && !rect_contains(claim_px(open_pages, slot), output_px)) {
		slot--;
	}
	return slot;
}

static bool carry_out(
	struct open_pages *open_pages, enum slot slot, const struct outcome *outcome) {
	open_pages->stacks[slot].sheet.leaf += outcome->turned_leaves;
	go(open_pages, slot, outcome);
	open_pages->output.request(open_pages->output.data, outcome);
	if (outcome->pressed_code) {
		open_pages->output.switch_key(open_pages->output.data, outcome->pressed_code, true);
		open_pages->output.switch_key(open_pages->output.data, outcome->pressed_code, false);
	}
	return outcome->request || outcome->pressed_code || outcome->answer;
}

bool open_pages_touch(struct open_pages *open_pages, const struct finger_change *change) {
	bool has_changed_context = false;
	int landing_slot = open_pages_slot_at(open_pages, change->output_px);
	for (int slot = SLOT_COUNT - 1; slot >= 0; slot--) {
		const struct page *page = open_pages_page(open_pages, slot);
		if (!page || (change->phase == TOUCH_DOWN && slot != landing_slot)) {
			continue;
		}
		struct outcome outcome = sheet_touch(&open_pages->stacks[slot].sheet, change,
			self_at(open_pages, slot), open_pages->context, page->tapped_beside);
		has_changed_context |= carry_out(open_pages, slot, &outcome);
		g_free(outcome.changes);
	}
	list(open_pages);
	return has_changed_context;
}

struct panel_view open_pages_view(const struct open_pages *open_pages) {
	G_STATIC_ASSERT((int)SLOT_COUNT <= (int)CLAIMS_MAX);
	struct panel_view view = {0};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		const struct page *page = open_pages_page(open_pages, slot);
		if (!page) {
			continue;
		}
		if (slot == SLOT_PAGE) {
			g_strlcpy(view.page, page->name, sizeof view.page);
		}
		view.is_modal |= page->is_modal;
		view.hides_controls |= page->hides_controls;
		view.claims[slot].area_px = claim_px(open_pages, slot);
		g_strlcpy(view.claims[slot].route, page->route ? page->route : "", WORD_MAX);
		if (page->frame) {
			page->frame(self_at(open_pages, slot), open_pages->context, &view);
		}
	}
	return view;
}

/* Life */

void open_pages_init(struct open_pages *open_pages, const struct page_context *context,
	struct open_pages_output output) {
	*open_pages = (struct open_pages){.context = context, .output = output};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		sheet_init(&open_pages->stacks[slot].sheet);
	}
}
