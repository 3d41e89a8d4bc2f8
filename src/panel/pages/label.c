/* The editor's page on which a button's label is written. */
#include <string.h>

#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/keys.h"
#include "panel/pages/pages.h"

struct label {
	char control[NAME_MAX_BYTES], text[NAME_MAX_BYTES];
	struct latches latches;
};

static struct outcome touch_modifier(const struct press *press) {
	struct label *label = press->self;
	keys_touch_modifier(&label->latches, press);
	return (struct outcome){0};
}

static struct outcome write_key(const struct press *press) {
	struct label *label = press->self;
	struct key_face face = keys_face(press->context, &label->latches, (uint16_t)press->index);
	label->latches.are_spent = true;
	latches_end_spent(&label->latches);
	const char *typed = press->index == KEY_SPACE ? " " : face.label;
	size_t length = strlen(label->text);
	struct outcome outcome = {0};
	if (press->index == KEY_BACKSPACE && length > 0) {
		*g_utf8_prev_char(label->text + length) = '\0';
	} else if (press->index == KEY_ENTER || press->index == KEY_ESC) {
		outcome.way = WAY_BACK;
		if (press->index == KEY_ENTER && control_named(press->context, label->control)) {
			edit_text(&outcome, label->control, "label", label->text);
		}
	} else if (face.types && length + strlen(typed) < sizeof label->text && !strchr(typed, '"')) {
		g_strlcat(label->text, typed, sizeof label->text);
	}
	return outcome;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct label *label = self;
	double room_px = keys_list_docked(sheet, context,
		(struct keys){.latches = &label->latches,
			.key.tapped = write_key,
			.modifier.touched = touch_modifier,
			.hide = go_back});
	struct tray tray = {
		.text = N_("Write the button's label, then Enter"), .cell_count = 1, .cell = {72, 10}};
	struct grid grid = tray_list(sheet, context, &tray, room_px / 2);
	g_autofree char *text = g_strconcat(label->text, "|", NULL);
	grid_list(sheet, &grid,
		&(struct widget){
			.label = text, .is_verbatim = true, .tone = TONE_QUIET, .look = LOOK_LATCHED});
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct label *label = self;
	g_strlcpy(label->control, subject, sizeof label->control);
}

const struct page LABEL_PAGE = {.name = "editor",
	.route = "menu",
	.size = sizeof(struct label),
	.is_modal = true,
	.list = list,
	.enter = enter};
