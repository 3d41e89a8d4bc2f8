#include "ui/editor.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "core/input/layout.h"
#include "ui/card.h"
#include "ui/control_edit.h"
#include "ui/controls.h"
#include "ui/key_face.h"

static const double NEW_SIDE_MM = 12;
static const double RESIZE_MM = 2;

/* The selected control */

/* NULL for none, as after an Undo that took it away. */
static const struct control_settings *selected(const struct menu *menu) {
	const struct control_settings *control = control_named(menu, menu->editor.selected);
	return control && control_is_editable(menu, control) ? control : NULL;
}

static void move_selected(struct menu *menu, struct rect area_px, double reach_mm) {
	struct control_settings control = *selected(menu);
	struct edit edit = {.name = control.name};
	if (place_near(menu, &control, area_px, reach_mm)) {
		edit_place(&edit, &control);
		menu_change(menu, edit.assignments, edit.count);
	} else {
		menu_say(menu, "No room there", "Another control is in the way", menu->now_us);
	}
}

static struct rect dragged_area_px(const struct menu *menu) {
	struct rect area = layout_control(selected(menu), menu_screen(menu));
	area.x += menu->editor.dragged_px.x;
	area.y += menu->editor.dragged_px.y;
	return place_on_screen(menu_screen(menu), area);
}

static void touch_control(
	struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase) {
	struct editor *editor = &menu->editor;
	const struct control_settings *control = &menu_settings(menu)->controls[finger->index];
	if (phase == TOUCH_DOWN && point_is_zero(editor->dragged_px)) {
		memcpy(editor->selected, control->name, sizeof editor->selected);
	}
	if (control != selected(menu)) {
		return;
	}
	double step_px = EDIT_SNAP_MM * menu_screen(menu)->px_per_mm;
	struct point travel_px = point_sub(finger->output_px, finger->landing_px);
	bool drags = !point_is_zero(editor->dragged_px) ||
		point_length(travel_px) > filter_status(menu->subjects.filter).threshold_px;
	if (phase == TOUCH_MOVE && drags) {
		editor->dragged_px = (struct point){
			round(travel_px.x / step_px) * step_px, round(travel_px.y / step_px) * step_px};
	} else if (phase == TOUCH_UP || phase == TOUCH_CANCEL) {
		if (phase == TOUCH_UP && !point_is_zero(editor->dragged_px)) {
			move_selected(menu, dragged_area_px(menu), NEW_SIDE_MM);
		}
		editor->dragged_px = (struct point){0, 0};
	}
}

/* Tools */

static void add(struct menu *menu, int unused) {
	menu->editor.is_adding = true;
	menu_open(menu, &KEY_CHOICE_PAGE);
}

static void change_key(struct menu *menu, int unused) {
	menu->editor.is_adding = false;
	menu_open(menu, &KEY_CHOICE_PAGE);
}

static void change_label(struct menu *menu, int unused) {
	menu->editor.label[0] = '\0';
	menu_open(menu, &LABEL_PAGE);
}

static void resize(struct menu *menu, int sign) {
	const struct screen *screen = menu_screen(menu);
	struct rect old = layout_control(selected(menu), screen);
	double least_px = ceil(CONTROL_MIN_MM * screen->px_per_mm);
	double width = fmax(least_px, old.width + sign * RESIZE_MM * screen->px_per_mm);
	double height = fmax(least_px, old.height + sign * RESIZE_MM * screen->px_per_mm);
	move_selected(menu,
		(struct rect){
			old.x + (old.width - width) / 2, old.y + (old.height - height) / 2, width, height},
		2 * NEW_SIDE_MM);
}

static void delete_selected(struct menu *menu, int unused) {
	struct edit edit = {.name = menu->editor.selected};
	edit_text(&edit, "hidden", "true");
	menu_change(menu, edit.assignments, edit.count);
}

static void finish(struct menu *menu, int unused) {
	menu_close(menu);
}

static void deselect(struct menu *menu) {
	menu->editor.selected[0] = '\0';
}

/* A button's key */

static const struct other_action {
	uint16_t code;
	const char *label;
} OTHER_ACTIONS[] = {
	{.code = BTN_RIGHT, .label = "Right click"},
	{.code = BTN_MIDDLE, .label = "Middle click"},
	{.code = CODE_WHEEL_UP, .label = "Wheel up"},
	{.code = CODE_WHEEL_DOWN, .label = "Wheel down"},
	{.code = CODE_KEYBOARD, .label = "Keyboard"},
	{.code = CODE_MAGNIFIER, .label = "Magnifier"},
};

enum { OTHER_ACTION_COUNT = sizeof OTHER_ACTIONS / sizeof *OTHER_ACTIONS };

/* Empty where the action's own spelling will do. */
static void label_key(uint16_t code, const char *name, char label[NAME_MAX_BYTES]) {
	xkb_keysym_t symbol = xkb_keysym_from_name(name, XKB_KEYSYM_NO_FLAGS);
	const char *words = key_legend(symbol);
	for (int i = 0; i < OTHER_ACTION_COUNT; i++) {
		words = OTHER_ACTIONS[i].code == code ? OTHER_ACTIONS[i].label : words;
	}
	snprintf(label, NAME_MAX_BYTES, "%s", words ? words : "");
	if (!words && xkb_keysym_to_utf32(symbol) > ' ') {
		xkb_keysym_to_utf8(xkb_keysym_to_upper(symbol), label, NAME_MAX_BYTES);
	}
}

/* "button-p", or "button-p-2" if that is taken. */
static void name_button(const struct menu *menu, const char *key, char name[NAME_MAX_BYTES]) {
	const char *prefix = strncmp(key, "button-", strlen("button-")) == 0 ? "" : "button-";
	int length = snprintf(name, NAME_MAX_BYTES, "%s%.24s", prefix, key);
	for (char *c = name; *c; c++) {
		*c = (char)tolower((unsigned char)*c);
	}
	for (int number = 2; control_named(menu, name); number++) {
		snprintf(name + length, (size_t)(NAME_MAX_BYTES - length), "-%d", number);
	}
}

/* Under the right thumb, or as near to it as there is room. */
static bool edit_new_button(struct menu *menu, struct edit *edit, const char *key) {
	const struct screen *screen = menu_screen(menu);
	struct control_settings button = {0};
	name_button(menu, key, button.name);
	double side_px = NEW_SIDE_MM * screen->px_per_mm;
	struct rect area = {screen->output_px.width - side_px - EDIT_SNAP_MM * screen->px_per_mm,
		(screen->output_px.height - side_px) / 2, side_px, side_px};
	if (!place_near(menu, &button, area, screen->output_px.width / screen->px_per_mm)) {
		menu_say(menu, "No room for another button", "Delete or shrink one first", menu->now_us);
		return false;
	}
	memcpy(menu->editor.selected, button.name, sizeof button.name);
	edit_text(edit, "layer", filter_status(menu->subjects.filter).layer);
	edit_place(edit, &button);
	return true;
}

void editor_take_chord(struct menu *menu, const struct chord *chord) {
	char action[CHORD_MAX * (ACTION_TEXT_MAX + 1)] = "";
	char key[ACTION_TEXT_MAX] = "";
	for (int i = 0; i < chord->count; i++) {
		config_code_name(menu->subjects.configuration->current, chord->codes[i], key);
		size_t used = strlen(action);
		snprintf(action + used, sizeof action - used, "%s%s", used ? "+" : "", key);
	}
	char label[NAME_MAX_BYTES] = "";
	if (chord->count == 1) {
		label_key(chord_last(chord), key, label);
	}
	menu_open(menu, &EDITOR_PAGE);
	struct edit edit = {.name = menu->editor.selected};
	if (menu->editor.is_adding ? !edit_new_button(menu, &edit, key) : !selected(menu)) {
		return;
	}
	if (menu->editor.is_adding || selected(menu)->type != CONTROL_AIM) {
		edit_text(&edit, "type", code_is_modifier(chord_last(chord)) ? "latch" : "button");
	}
	edit_text(&edit, "action", action);
	edit_text(&edit, "gamepad", "none");
	edit_text(&edit, "label", label);
	edit_text(&edit, "switch_to", "");
	// A button that the player has just made must not be out of sight.
	if (!filter_status(menu->subjects.filter).controls_shown) {
		edit.assignments[edit.count++] =
			(struct assignment){.key = "overlay.show", .value = "show"};
	}
	menu_change(menu, edit.assignments, edit.count);
	menu_show_controls(menu, true);
}

static void choose_other_action(struct menu *menu, int code) {
	editor_take_chord(menu, &(struct chord){.codes = {(uint16_t)code}, .count = 1});
}

/* A button's label */

void editor_write_label(struct menu *menu, uint16_t code, const char *text) {
	char *label = menu->editor.label;
	size_t length = strlen(label);
	text = code == KEY_SPACE ? " " : text;
	if (code == KEY_BACKSPACE) {
		for (bool is_inside = true; is_inside && length > 0;) { // of a UTF-8 character
			length--;
			is_inside = (label[length] & 0xc0) == 0x80;
		}
		label[length] = '\0';
	} else if (code == KEY_ENTER || code == KEY_ESC) {
		struct edit edit = {.name = menu->editor.selected};
		edit_text(&edit, "label", label);
		if (code == KEY_ESC || !selected(menu) || menu_change(menu, edit.assignments, edit.count)) {
			menu_open(menu, &EDITOR_PAGE);
		}
	} else if (length + strlen(text) < NAME_MAX_BYTES && !strchr(text, '"')) {
		stpcpy(label + length, text);
	}
}

/* Listing */

void editor_list_other_actions(struct menu *menu, double bottom_px) {
	struct tray tray = {.text = "Choose the button's key, or one of these",
		.cell_count = OTHER_ACTION_COUNT,
		.cell = {21, 10}};
	struct grid grid = tray_list(menu, &tray, bottom_px / 2);
	for (int i = 0; i < OTHER_ACTION_COUNT; i++) {
		char name[ACTION_TEXT_MAX];
		config_code_name(menu->subjects.configuration->current, OTHER_ACTIONS[i].code, name);
		sheet_add(&menu->sheet,
			(struct widget){.kind = WIDGET_BUTTON,
				.area_px = grid_cell_px(&grid, i),
				.family = "action",
				.name = name,
				.label = OTHER_ACTIONS[i].label,
				.tapped = choose_other_action,
				.index = OTHER_ACTIONS[i].code});
	}
}

void editor_list_label(struct menu *menu, double bottom_px) {
	struct tray tray = {
		.text = "Write the button's label, then Enter", .cell_count = 1, .cell = {64, 10}};
	struct grid grid = tray_list(menu, &tray, bottom_px / 2);
	char text[NAME_MAX_BYTES + 1];
	snprintf(text, sizeof text, "%s|", menu->editor.label);
	sheet_add(&menu->sheet,
		(struct widget){.kind = WIDGET_BUTTON,
			.area_px = grid_cell_px(&grid, 0),
			.label = text,
			.tone = TONE_QUIET,
			.look = LOOK_LATCHED});
}

static void list_control(struct menu *menu, const struct control_settings *control) {
	bool is_selected = control == selected(menu);
	struct rect area =
		is_selected ? dragged_area_px(menu) : layout_control(control, menu_screen(menu));
	bool is_blocked = is_selected && !place_is_free(menu, control, area);
	sheet_add(&menu->sheet,
		(struct widget){.kind = control_is_pad(control) ? WIDGET_AREA : WIDGET_BUTTON,
			.area_px = area,
			.family = "edit",
			.name = control->name,
			.label = control_is_pad(control) ? control->name : control_label(control),
			.tone = is_blocked ? TONE_DANGER : TONE_PLAIN,
			.look = is_selected ? LOOK_LATCHED : LOOK_RESTING,
			.touched = touch_control,
			.index = (int)(control - menu_settings(menu)->controls)});
}

static void list_controls(struct menu *menu, bool pads) {
	const struct settings *settings = menu_settings(menu);
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		if (control_is_editable(menu, control) && control_is_pad(control) == pads) {
			list_control(menu, control);
		}
	}
}

/* The middle of the screen or, if a button is there, the nearest height where none is. */
static double tools_middle_px(const struct menu *menu, struct size size_px) {
	struct size output = menu_screen(menu)->output_px;
	static const struct control_settings button = {0};
	for (int step = 0; step * size_px.height / 4 < (output.height - size_px.height) / 2; step++) {
		for (int sign = -1; sign <= 1; sign += 2) {
			double middle_px = output.height / 2 + sign * step * size_px.height / 4;
			struct rect area = {(output.width - size_px.width) / 2, middle_px - size_px.height / 2,
				size_px.width, size_px.height};
			if (place_is_free(menu, &button, area)) {
				return middle_px;
			}
		}
	}
	return output.height / 2;
}

static void list_tools(struct menu *menu) {
	const struct control_settings *control = selected(menu);
	struct widget tools[] = {
		{.name = "add", .label = "Add", .icon = ICON_ADD, .tapped = add},
		{.name = "key",
			.label = "Key",
			.icon = ICON_KEYBOARD,
			.disabled = !control || control_is_pad(control),
			.tapped = change_key},
		{.name = "label",
			.label = "Label",
			.icon = ICON_LABEL,
			.disabled = !control || control_is_pad(control),
			.tapped = change_label},
		{.name = "smaller",
			.label = "Smaller",
			.icon = ICON_SMALLER,
			.disabled = !control,
			.tapped = resize,
			.index = -1},
		{.name = "larger",
			.label = "Larger",
			.icon = ICON_LARGER,
			.disabled = !control,
			.tapped = resize,
			.index = 1},
		{.name = "delete",
			.label = "Delete",
			.icon = ICON_DELETE,
			.disabled = !control,
			.tapped = delete_selected},
		{.name = "undo",
			.label = "Undo",
			.icon = ICON_UNDO,
			.disabled = !configuration_can_undo(menu->subjects.configuration),
			.tapped = menu_undo},
		{.name = "done", .label = "Done", .icon = ICON_DONE, .tapped = finish},
	};
	struct tray tray = {.text = control ? "Drag it to its place" : "Add a button, or tap one",
		.cell_count = sizeof tools / sizeof *tools,
		.cell = {12, 13}};
	struct grid grid = tray_list(menu, &tray, tools_middle_px(menu, tray_size_px(menu, &tray)));
	for (int i = 0; i < tray.cell_count; i++) {
		tools[i].kind = WIDGET_BUTTON;
		tools[i].family = "editor";
		tools[i].area_px = grid_cell_px(&grid, i);
		sheet_add(&menu->sheet, tools[i]);
	}
}

/* The tools make way for a drag. */
static void list(struct menu *menu) {
	if (!selected(menu)) {
		menu->editor.dragged_px = (struct point){0, 0};
	}
	list_controls(menu, true);
	list_controls(menu, false);
	if (point_is_zero(menu->editor.dragged_px)) {
		list_tools(menu);
	}
}

const struct page EDITOR_PAGE = {
	.name = "editor", .is_modal = true, .list = list, .tapped_beside = deselect};

void editor_open(struct menu *menu) {
	menu_open(menu, &EDITOR_PAGE);
	menu->editor = (struct editor){0};
}
