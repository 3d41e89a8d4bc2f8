/* The keypad by which the public kiosk's owner gets in. */
#include <string.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/base/owner.h"
#include "panel/pages/pages.h"

enum { KEY_COUNT = 12 };

static const char DOT[] = "●";

struct pin {
	char digits[PIN_MOST_DIGITS + 1];
	char wait[48]; // the outcome points to it
};

static struct outcome add_digit(const struct press *press) {
	struct pin *pin = press->self;
	g_strlcat(pin->digits, (char[]){(char)('0' + press->index), '\0'}, sizeof pin->digits);
	return (struct outcome){0};
}

static struct outcome erase(const struct press *press) {
	struct pin *pin = press->self;
	pin->digits[strlen(pin->digits) - 1] = '\0';
	return (struct outcome){0};
}

static struct outcome enter(const struct press *press) {
	struct pin *pin = press->self;
	enum pin_verdict verdict = pin_try(pin->digits, press->context->settings->kiosk.pin);
	*pin = (struct pin){0};
	if (verdict == PIN_RIGHT) {
		return (struct outcome){
			.way = WAY_INSTEAD, .page = &OWNER_PAGE, .request = REQUEST_ADMIT_OWNER};
	}
	if (verdict == PIN_UNCOUNTED) {
		return (struct outcome){.title = N_("The PIN cannot be checked"),
			.detail = N_("The disk is full or read-only")};
	}
	snprintf(pin->wait, sizeof pin->wait, "Try again in %d s", pin_wait_s());
	return (struct outcome){
		.title = verdict == PIN_WRONG ? N_("Wrong PIN") : N_("Too soon"), .detail = pin->wait};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	static const char *const names[KEY_COUNT] = {
		"1", "2", "3", "4", "5", "6", "7", "8", "9", "erase", "0", "enter"};
	const struct pin *pin = self;
	size_t length = strlen(pin->digits);
	char dots[PIN_MOST_DIGITS * sizeof DOT] = "";
	for (size_t i = 0; i < length; i++) {
		g_strlcat(dots, DOT, sizeof dots);
	}
	struct widget keys[KEY_COUNT];
	for (int i = 0; i < KEY_COUNT; i++) {
		keys[i] = (struct widget){.family = "pin", .name = names[i]};
		if (g_ascii_isdigit(names[i][0])) {
			keys[i].label = names[i];
			keys[i].tapped = add_digit;
			keys[i].index = names[i][0] - '0';
		} else {
			bool enters = i == KEY_COUNT - 1;
			keys[i].icon = enters ? ICON_DONE : ICON_BACKSPACE;
			keys[i].tapped = enters ? enter : erase;
			keys[i].disabled = length < (enters ? PIN_LEAST_DIGITS : 1);
		}
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = length ? dots : N_("The owner's PIN"),
			.cell_count = KEY_COUNT,
			.columns = 3,
			.cell_height = 14});
	sheet->mirror_px = (struct rect){0}; // a keypad is the same in every language
	grid_list(sheet, &grid, keys);
}

const struct page PIN_PAGE = {.name = "pin",
	.route = "menu",
	.size = sizeof(struct pin),
	.is_modal = true,
	.list = list,
	.tapped_beside = go_out};
