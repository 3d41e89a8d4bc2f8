#include "panel/pages/control_edit.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "core/input/layout.h"
#include "panel/base/language.h"
#include "panel/base/paint.h"

void edit_text(struct outcome *outcome, const char *control, const char *key, const char *value) {
	char full_key[FIELD_KEY_MAX];
	snprintf(full_key, sizeof full_key, "control.%s.%s", control, key);
	outcome_set(outcome, full_key, value);
}

static void edit_length(
	struct outcome *outcome, const char *control, const char *key, struct length length) {
	char text[32];
	snprintf(text, sizeof text, "%g%s", length.value, length.percent ? "%" : "");
	edit_text(outcome, control, key, text);
}

void edit_place(struct outcome *outcome, const struct control_settings *control) {
	edit_text(outcome, control->name, "anchor", anchor_names[control->anchor]);
	edit_length(outcome, control->name, "x", control->x);
	edit_length(outcome, control->name, "y", control->y);
	edit_length(outcome, control->name, "width", control->width);
	edit_length(outcome, control->name, "height", control->height);
}

bool edit_new(struct outcome *outcome, const struct page_context *context, const char *stem,
	enum control_type type, double side_mm, struct point middle) {
	const struct screen *screen = context->screen;
	struct control_settings control = {.type = type};
	g_strlcpy(control.name, stem, sizeof control.name);
	for (int number = 2; control_named(context, control.name); number++) {
		snprintf(control.name, sizeof control.name, "%.28s-%d", stem, number);
	}
	double radius_px = side_mm * screen->px_per_mm / 2;
	struct rect within_px =
		rect_inset(context_output_px(context), radius_px + EDIT_SNAP_MM * screen->px_per_mm);
	struct point middle_px = {
		clamp(middle.x * screen->output_px.width, within_px.x, within_px.x + within_px.width),
		clamp(middle.y * screen->output_px.height, within_px.y, within_px.y + within_px.height)};
	if (!place_near(context, &control, square_around(middle_px, radius_px),
			screen->output_px.width / screen->px_per_mm)) {
		outcome->title = N_("No room for another button");
		outcome->detail = N_("Delete or shrink one first");
		return false;
	}
	g_strlcpy(outcome->subject, control.name, sizeof outcome->subject);
	edit_text(outcome, control.name, "type", control_type_names[type]);
	edit_text(outcome, control.name, "layer", context->state->layer);
	edit_place(outcome, &control);
	return true;
}

void edit_shown(struct outcome *outcome, const struct page_context *context, bool show) {
	enum presence wanted = show ? PRESENCE_SHOW : PRESENCE_HIDE;
	if (context->state->controls_shown == show) {
		return;
	}
	if (context->settings->overlay.show == wanted) {
		outcome->pressed_code = CODE_CONTROLS; // a shortcut has turned them the other way
	} else {
		outcome_set(outcome, "overlay.show", presence_names[wanted]);
	}
}

/* Finding room */

bool control_is_editable(
	const struct page_context *context, const struct control_settings *control) {
	return control_is_on_layer(control, context->state->layer);
}

const struct control_settings *control_named(const struct page_context *context, const char *name) {
	const struct settings *settings = context->settings;
	for (int i = 0; i < settings->control_count; i++) {
		if (strcmp(settings->controls[i].name, name) == 0) {
			return &settings->controls[i];
		}
	}
	return NULL;
}

bool place_is_free(const struct page_context *context, const struct control_settings *control,
	struct rect area_px) {
	const struct settings *settings = context->settings;
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *other = &settings->controls[i];
		if (strcmp(other->name, control->name) != 0 && control_is_editable(context, other) &&
			control_is_pad(other) == control_is_pad(control) &&
			rect_overlaps(layout_control(other, context->screen), area_px)) {
			return false;
		}
	}
	return true;
}

struct rect place_on_screen(const struct screen *screen, struct rect area) {
	area.width = fmin(area.width, screen->output_px.width);
	area.height = fmin(area.height, screen->output_px.height);
	area.x = clamp(area.x, 0, screen->output_px.width - area.width);
	area.y = clamp(area.y, 0, screen->output_px.height - area.height);
	return area;
}

/* To numbers that read well in a file. */
static void tidy(struct length *length) {
	double parts = length->percent ? 100 : 2;
	length->value = round(length->value * parts) / parts + 0; // with no minus on a zero
}

/* Returns false if another control is in the way. */
static bool try_place(
	const struct page_context *context, struct control_settings *control, struct rect area_px) {
	const struct screen *screen = context->screen;
	layout_place(control, place_on_screen(screen, area_px), screen);
	tidy(&control->x);
	tidy(&control->y);
	tidy(&control->width);
	tidy(&control->height);
	return place_is_free(context, control, layout_control(control, screen));
}

bool place_near(const struct page_context *context, struct control_settings *control,
	struct rect area_px, double reach_mm) {
	double step_px = EDIT_SNAP_MM * context->screen->px_per_mm;
	for (int ring = 0; ring * EDIT_SNAP_MM <= reach_mm; ring++) {
		// Along the axes first, so that a control that is pushed stays in line with its neighbours.
		static const struct point ways[] = {
			{0, 1}, {0, -1}, {-1, 0}, {1, 0}, {-1, 1}, {-1, -1}, {1, 1}, {1, -1}};
		for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
			struct rect moved = area_px;
			moved.x += ways[i].x * ring * step_px;
			moved.y += ways[i].y * ring * step_px;
			if (try_place(context, control, moved)) {
				return true;
			}
		}
	}
	return false;
}
