/* The editor's page that adds a control of any type, bound to what is usual for that type. */
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/pages.h"

enum { KEYS_MAX = 6 };

struct assignment {
	const char *key, *value;
};

static const struct model {
	const char *name, *label;
	enum icon icon;
	enum control_type type;
	double side_mm;
	struct point middle; // in fractions of the output
	struct assignment keys[KEYS_MAX];
} MODELS[] = {
	{"stick", N_("Stick"), ICON_STICK, CONTROL_STICK, 60, {0, 1},
		{{"up", "w"}, {"left", "a"}, {"down", "s"}, {"right", "d"}}},
	{"dpad", N_("D-pad"), ICON_DPAD, CONTROL_DPAD, 32, {0.12, 0.8},
		{{"up", "Up"}, {"left", "Left"}, {"down", "Down"}, {"right", "Right"}}},
	{"look", N_("Look pad"), ICON_MAP, CONTROL_LOOK, 60, {1, 1}, {{0}}},
	{"aim", N_("Fire and aim"), ICON_AIM, CONTROL_AIM, 20, {0.88, 0.78},
		{{"action", "button-left"}, {"round", "true"}, {"label", "Fire"}}},
	{"latch", N_("Latch"), ICON_SHIFT, CONTROL_LATCH, NEW_SIDE_MM, {0, 0.5}, {{"action", "Shift"}}},
	{"right-latch", N_("Next tap: right"), ICON_MOUSE_RIGHT, CONTROL_LATCH, NEW_SIDE_MM, {0, 0.5},
		{{"action", "button-right"}, {"label", "Right click"}}},
	{"click", N_("Left click"), ICON_MOUSE_LEFT, CONTROL_BUTTON, NEW_SIDE_MM, {1, 0.5},
		{{"action", "button-left"}, {"label", "Left click"}}},
	{"wheel-up", N_("Wheel up"), ICON_ARROW_UP, CONTROL_BUTTON, NEW_SIDE_MM, {1, 0.5},
		{{"action", "wheel-up"}, {"label", "Wheel up"}}},
	{"wheel-down", N_("Wheel down"), ICON_ARROW_DOWN, CONTROL_BUTTON, NEW_SIDE_MM, {1, 0.5},
		{{"action", "wheel-down"}, {"label", "Wheel down"}}},
	{"repeat", N_("Repeat"), ICON_REPEAT, CONTROL_REPEAT, NEW_SIDE_MM, {1, 0.5},
		{{"action", "space"}}},
	{"sequence", N_("Sequence"), ICON_SEQUENCE, CONTROL_SEQUENCE, NEW_SIDE_MM, {1, 0.5},
		{{"label", "Sequence"}}},
	// Clear of the edges, since the thumb needs room all round it.
	{"radial", N_("Ring of keys"), ICON_RADIAL, CONTROL_RADIAL, 14, {0.86, 0.5},
		{{"item1", "1"}, {"item2", "2"}, {"item3", "3"}, {"item4", "4"}, {"round", "true"},
			{"label", "Ring of keys"}}},
};

static struct outcome add(const struct press *press) {
	const struct model *model = &MODELS[press->index];
	struct outcome outcome = {.way = WAY_BACK};
	if (edit_new(
			&outcome, press->context, model->name, model->type, model->side_mm, model->middle)) {
		for (const struct assignment *each = model->keys;
			each < model->keys + KEYS_MAX && each->key; each++) {
			edit_text(&outcome, outcome.subject, each->key, each->value);
		}
		edit_shown(&outcome, press->context, true);
	}
	return outcome;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct widget tiles[G_N_ELEMENTS(MODELS)];
	int count = G_N_ELEMENTS(MODELS);
	for (int i = 0; i < count; i++) {
		tiles[i] = (struct widget){.family = "add",
			.name = MODELS[i].name,
			.label = MODELS[i].label,
			.icon = MODELS[i].icon,
			.tapped = add,
			.index = i};
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){.title = N_("Add"), .cell_count = count, .columns = 3, .cell_height = 18});
	grid_list(sheet, &grid, tiles);
}

const struct page NEW_CONTROL_PAGE = {
	.name = "editor", .route = "menu", .is_modal = true, .list = list};
