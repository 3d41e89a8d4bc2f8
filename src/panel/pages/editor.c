/* The layout editor: adds, moves, resizes and deletes the controls of the layer that shows. */
#include <math.h>

#include "core/input/layout.h"
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/pages.h"

static const double RESIZE_MM = 2;
static const double PAD_RESIZE_MM = 6;
static const double LEAST_REACH_MM = 6;
static const double MOST_REACH_MM = 40;

struct editor {
	bool has_opened;
	char selected[NAME_MAX_BYTES]; // empty for none
	struct point dragged_px;       // how far the selected control is from its place
};

/* The selected control */

/* NULL for none, as after an Undo that took it away. */
static const struct control_settings *selected(
	const struct editor *editor, const struct page_context *context) {
	const struct control_settings *control = control_named(context, editor->selected);
	return control && control_is_editable(context, control) ? control : NULL;
}

static struct outcome move_selected(
	const struct press *press, struct rect area_px, double reach_mm) {
	struct control_settings control = *selected(press->self, press->context);
	if (!place_near(press->context, &control, area_px, reach_mm)) {
		return (struct outcome){
			.title = N_("No room there"), .detail = N_("Another control is in the way")};
	}
	struct outcome outcome = {0};
	edit_place(&outcome, &control);
	return outcome;
}

static struct rect dragged_area_px(
	const struct editor *editor, const struct page_context *context) {
	struct rect area = layout_control(selected(editor, context), context->screen);
	area.x += editor->dragged_px.x;
	area.y += editor->dragged_px.y;
	return place_on_screen(context->screen, area);
}

static struct outcome touch_control(const struct press *press) {
	struct editor *editor = press->self;
	const struct page_context *context = press->context;
	const struct control_settings *control = &context->settings->controls[press->index];
	struct outcome outcome = {0};
	if (press->phase == TOUCH_DOWN && point_is_zero(editor->dragged_px)) {
		memcpy(editor->selected, control->name, sizeof editor->selected);
	}
	if (control != selected(editor, context)) {
		return outcome;
	}
	double step_px = EDIT_SNAP_MM * context->screen->px_per_mm;
	struct point travel_px = point_sub(press->output_px, press->landing_px);
	bool drags = !point_is_zero(editor->dragged_px) ||
		point_length(travel_px) > context->state->threshold_px;
	if (press->phase == TOUCH_MOVE && drags) {
		editor->dragged_px = (struct point){
			round(travel_px.x / step_px) * step_px, round(travel_px.y / step_px) * step_px};
	} else if (press->phase == TOUCH_UP || press->phase == TOUCH_CANCEL) {
		if (press->phase == TOUCH_UP && !point_is_zero(editor->dragged_px)) {
			outcome = move_selected(press, dragged_area_px(editor, context), NEW_SIDE_MM);
		}
		editor->dragged_px = (struct point){0, 0};
	}
	return outcome;
}

/* Tools */

static struct outcome add(const struct press *press) {
	return outcome_going(WAY_INTO, &KEY_CHOICE_PAGE, NULL);
}

static struct outcome change_key(const struct press *press) {
	const struct editor *editor = press->self;
	enum control_type type = selected(editor, press->context)->type;
	bool has_one = type == CONTROL_BUTTON || type == CONTROL_LATCH || type == CONTROL_AIM;
	return outcome_going(WAY_INTO, has_one ? &KEY_CHOICE_PAGE : &PARTS_PAGE, editor->selected);
}

static struct outcome change_label(const struct press *press) {
	const struct editor *editor = press->self;
	return outcome_going(WAY_INTO, &LABEL_PAGE, editor->selected);
}

/* A stick's reach changes with its area. */
static struct outcome resize(const struct press *press) {
	const struct screen *screen = press->context->screen;
	const struct control_settings *control = selected(press->self, press->context);
	struct rect old = layout_control(control, screen);
	double least_px = ceil(CONTROL_MIN_MM * screen->px_per_mm);
	double more_px =
		press->index * (control_is_pad(control) ? PAD_RESIZE_MM : RESIZE_MM) * screen->px_per_mm;
	double width = fmax(least_px, old.width + more_px);
	double height = fmax(least_px, old.height + more_px);
	struct outcome outcome = move_selected(press,
		(struct rect){
			old.x + (old.width - width) / 2, old.y + (old.height - height) / 2, width, height},
		2 * NEW_SIDE_MM);
	if (control->type == CONTROL_STICK && outcome.change_count > 0) {
		g_autofree char *radius = g_strdup_printf(
			"%g", clamp(control->radius_mm + press->index, LEAST_REACH_MM, MOST_REACH_MM));
		edit_text(&outcome, control->name, "radius_mm", radius);
	}
	return outcome;
}

static struct outcome delete_selected(const struct press *press) {
	const struct editor *editor = press->self;
	struct outcome outcome = {0};
	edit_text(&outcome, editor->selected, "hidden", "true");
	return outcome;
}

static struct outcome deselect(const struct press *press) {
	struct editor *editor = press->self;
	editor->selected[0] = '\0';
	return (struct outcome){0};
}

/* Listing */

static void list_controls(const struct editor *editor, const struct page_context *context,
	struct sheet *sheet, bool pads) {
	const struct control_settings *chosen = selected(editor, context);
	for (int i = 0; i < context->settings->control_count; i++) {
		const struct control_settings *control = &context->settings->controls[i];
		if (!control_is_editable(context, control) || control_is_pad(control) != pads) {
			continue;
		}
		struct rect area = control == chosen ? dragged_area_px(editor, context)
											 : layout_control(control, context->screen);
		bool is_blocked = control == chosen && !place_is_free(context, control, area);
		sheet_add(sheet,
			(struct widget){.kind = pads ? WIDGET_AREA : WIDGET_BUTTON,
				.area_px = area,
				.family = "edit",
				.name = control->name,
				.label = pads ? control->name : control_label(control),
				.tone = is_blocked ? TONE_DANGER : TONE_PLAIN,
				.look = control == chosen ? LOOK_LATCHED : LOOK_RESTING,
				.touched = touch_control,
				.index = i});
	}
}

/* The middle of the screen or, if a button is there, the nearest height where none is. */
static double tools_middle_px(const struct page_context *context, struct size size_px) {
	struct size output = context->screen->output_px;
	static const struct control_settings button = {0};
	for (int step = 0; step * size_px.height / 4 < (output.height - size_px.height) / 2; step++) {
		for (int sign = -1; sign <= 1; sign += 2) {
			double middle_px = output.height / 2 + sign * step * size_px.height / 4;
			struct rect area = {(output.width - size_px.width) / 2, middle_px - size_px.height / 2,
				size_px.width, size_px.height};
			if (place_is_free(context, &button, area)) {
				return middle_px;
			}
		}
	}
	return output.height / 2;
}

static void list_tools(const struct control_settings *control, const struct page_context *context,
	struct sheet *sheet) {
	struct widget tools[] = {
		{.name = "add", .label = N_("Add"), .icon = ICON_ADD, .tapped = add},
		{.name = "other", .label = N_("Other"), .icon = ICON_DPAD, .opens = &NEW_CONTROL_PAGE},
		{.name = "layouts",
			.label = N_("Layouts"),
			.icon = ICON_BUTTONS,
			.opens = &SHIPPED_LAYOUT_PAGE},
		{.name = "key",
			.label = N_("Key"),
			.icon = ICON_KEYBOARD,
			.disabled = !control || control->type == CONTROL_LOOK,
			.tapped = change_key},
		{.name = "label",
			.label = N_("Label"),
			.icon = ICON_LABEL,
			.disabled = !control || control_is_pad(control) || control->type == CONTROL_DPAD,
			.tapped = change_label},
		{.name = "smaller",
			.label = N_("Smaller"),
			.icon = ICON_SMALLER,
			.disabled = !control,
			.tapped = resize,
			.index = -1},
		{.name = "larger",
			.label = N_("Larger"),
			.icon = ICON_LARGER,
			.disabled = !control,
			.tapped = resize,
			.index = 1},
		{.name = "delete",
			.label = N_("Delete"),
			.icon = ICON_DELETE,
			.disabled = !control,
			.tapped = delete_selected},
		{.name = "undo",
			.label = N_("Undo"),
			.icon = ICON_UNDO,
			.disabled = !context->state->can_undo,
			.tapped = run_request,
			.index = REQUEST_UNDO},
		{.name = "done", .label = N_("Done"), .icon = ICON_DONE, .tapped = go_out},
	};
	struct tray tray = {
		.text = control ? N_("Drag it to its place") : N_("Add a button, or tap one"),
		.cell_count = G_N_ELEMENTS(tools),
		.cell = {13, 13}};
	for (int i = 0; i < tray.cell_count; i++) {
		tools[i].family = "editor";
	}
	struct grid grid =
		tray_list(sheet, context, &tray, tools_middle_px(context, tray_size_px(context, &tray)));
	grid_list(sheet, &grid, tools);
}

/* The tools make way for a drag. */
static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct editor *editor = self;
	list_controls(editor, context, sheet, true);
	list_controls(editor, context, sheet, false);
	if (point_is_zero(editor->dragged_px) || !selected(editor, context)) {
		list_tools(selected(editor, context), context, sheet);
	}
}

static void enter(void *self, const struct page_context *context, const char *subject) {
	struct editor *editor = self;
	if (editor->has_opened && subject[0]) {
		g_strlcpy(editor->selected, subject, sizeof editor->selected);
	}
	editor->has_opened = true;
}

static void follow(void *self, const struct page_context *context) {
	struct editor *editor = self;
	if (!selected(editor, context)) {
		editor->dragged_px = (struct point){0, 0};
	}
}

const struct page EDITOR_PAGE = {.name = "editor",
	.route = "menu",
	.size = sizeof(struct editor),
	.is_modal = true,
	.list = list,
	.enter = enter,
	.follow = follow,
	.tapped_beside = deselect};
