#include "ui/control_edit.h"

#include <math.h>
#include <string.h>

#include "core/input/layout.h"

void edit_text(struct edit *edit, const char *key, const char *value) {
	int i = edit->count++;
	snprintf(edit->keys[i], sizeof edit->keys[i], "control.%s.%s", edit->name, key);
	snprintf(edit->values[i], sizeof edit->values[i], "%s", value);
	edit->assignments[i] = (struct assignment){.key = edit->keys[i], .value = edit->values[i]};
}

static void edit_length(struct edit *edit, const char *key, struct length length) {
	char text[32];
	snprintf(text, sizeof text, "%g%s", length.value, length.percent ? "%" : "");
	edit_text(edit, key, text);
}

void edit_place(struct edit *edit, const struct control_settings *control) {
	edit_text(edit, "anchor", anchor_names[control->anchor]);
	edit_length(edit, "x", control->x);
	edit_length(edit, "y", control->y);
	edit_length(edit, "width", control->width);
	edit_length(edit, "height", control->height);
}

/* Finding room */

bool control_is_editable(const struct menu *menu, const struct control_settings *control) {
	return control_is_on_layer(control, filter_status(menu->subjects.filter).layer);
}

const struct control_settings *control_named(const struct menu *menu, const char *name) {
	const struct settings *settings = menu_settings(menu);
	for (int i = 0; i < settings->control_count; i++) {
		if (strcmp(settings->controls[i].name, name) == 0) {
			return &settings->controls[i];
		}
	}
	return NULL;
}

bool place_is_free(
	const struct menu *menu, const struct control_settings *control, struct rect area_px) {
	const struct settings *settings = menu_settings(menu);
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *other = &settings->controls[i];
		if (strcmp(other->name, control->name) != 0 && control_is_editable(menu, other) &&
			control_is_pad(other) == control_is_pad(control) &&
			rect_overlaps(layout_control(other, menu_screen(menu)), area_px)) {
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
	const struct menu *menu, struct control_settings *control, struct rect area_px) {
	const struct screen *screen = menu_screen(menu);
	layout_place(control, place_on_screen(screen, area_px), screen);
	tidy(&control->x);
	tidy(&control->y);
	tidy(&control->width);
	tidy(&control->height);
	return place_is_free(menu, control, layout_control(control, screen));
}

bool place_near(const struct menu *menu, struct control_settings *control, struct rect area_px,
	double reach_mm) {
	double step_px = EDIT_SNAP_MM * menu_screen(menu)->px_per_mm;
	for (int ring = 0; ring * EDIT_SNAP_MM <= reach_mm; ring++) {
		// Along the axes first, so that a control that is pushed stays in line with its neighbours.
		static const struct point ways[] = {
			{0, 1}, {0, -1}, {-1, 0}, {1, 0}, {-1, 1}, {-1, -1}, {1, 1}, {1, -1}};
		for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
			struct rect moved = area_px;
			moved.x += ways[i].x * ring * step_px;
			moved.y += ways[i].y * ring * step_px;
			if (try_place(menu, control, moved)) {
				return true;
			}
		}
	}
	return false;
}
