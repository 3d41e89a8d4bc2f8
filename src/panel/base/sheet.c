#include "panel/base/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "panel/base/language.h"

static const double SLACK = 0.25; // of a widget's side: a finger rolls as it lifts

struct finger {
	struct finger_change landing;
	struct point output_px;
	bool is_beside;                  // every widget, where it landed
	char full_name[WIDGET_TEXT_MAX]; // of the widget that it landed on, or empty
	int index;                       // that widget's
	press_handler *touched;
};

void sheet_init(struct sheet *sheet) {
	*sheet = (struct sheet){.entries = g_ptr_array_new_with_free_func(g_free),
		.fingers = g_array_new(false, false, sizeof(struct finger))};
}

bool widget_is_touchable(const struct widget *widget) {
	return (widget->opens || widget->tapped || widget->touched) && !widget->disabled;
}

struct rect sheet_area_px(const struct sheet *sheet, bool only_touchable) {
	struct rect area = {0};
	for (int i = 0; i < sheet_count(sheet); i++) {
		const struct widget *widget = &sheet_at(sheet, i)->widget;
		if (!only_touchable || widget_is_touchable(widget)) {
			area = rect_empty(area) ? widget->area_px : rect_union(area, widget->area_px);
		}
	}
	return area;
}

/* Fingers */

static struct finger *finger_at(const struct sheet *sheet, unsigned index) {
	return &g_array_index(sheet->fingers, struct finger, index);
}

static bool is_on(const struct finger *finger, const struct sheet_entry *entry) {
	struct rect area = entry->widget.area_px;
	return widget_is_touchable(&entry->widget) &&
		strcmp(finger->full_name, entry->full_name) == 0 &&
		rect_contains(rect_inset(area, -SLACK * fmin(area.width, area.height)), finger->output_px);
}

static void land(struct sheet *sheet, const struct finger_change *change) {
	struct finger finger = {.landing = *change, .is_beside = true};
	for (int i = sheet_count(sheet) - 1; i >= 0 && finger.is_beside; i--) {
		const struct sheet_entry *entry = sheet_at(sheet, i);
		finger.is_beside = !rect_contains(entry->widget.area_px, change->output_px);
		if (!finger.is_beside && widget_is_touchable(&entry->widget)) {
			memcpy(finger.full_name, entry->full_name, sizeof finger.full_name);
			finger.index = entry->widget.index;
			finger.touched = entry->widget.touched;
		}
	}
	g_array_append_val(sheet->fingers, finger);
}

static struct outcome tap(const struct sheet *sheet, const struct finger *finger,
	struct press *press, press_handler *beside) {
	for (int i = 0; i < sheet_count(sheet); i++) {
		const struct widget *widget = &sheet_at(sheet, i)->widget;
		if (is_on(finger, sheet_at(sheet, i))) {
			press->index = widget->index;
			return widget->opens ? outcome_going(WAY_INTO, widget->opens, widget->name)
								 : widget->tapped(press);
		}
	}
	return beside && finger->is_beside ? beside(press) : (struct outcome){0};
}

struct outcome sheet_touch(struct sheet *sheet, const struct finger_change *change, void *self,
	const struct page_context *context, press_handler *beside) {
	if (change->phase == TOUCH_DOWN) {
		land(sheet, change);
	}
	for (unsigned i = 0; i < sheet->fingers->len; i++) {
		struct finger *kept = finger_at(sheet, i);
		if (kept->landing.source != change->source || kept->landing.id != change->id) {
			continue;
		}
		kept->output_px = change->output_px;
		struct finger finger = *kept;
		if (change->phase == TOUCH_UP || change->phase == TOUCH_CANCEL) {
			g_array_remove_index(sheet->fingers, i);
		}
		struct press press = {.self = self,
			.context = context,
			.index = finger.index,
			.phase = change->phase,
			.landing_px = finger.landing.output_px,
			.output_px = finger.output_px,
			.landed_ms = finger.landing.time_ms,
			.now_ms = change->time_ms};
		if (finger.touched) {
			return finger.touched(&press);
		}
		return change->phase == TOUCH_UP ? tap(sheet, &finger, &press, beside)
										 : (struct outcome){0};
	}
	return (struct outcome){0};
}

void sheet_let_go(struct sheet *sheet) {
	g_array_set_size(sheet->fingers, 0);
}

/* Listing widgets */

static bool is_pressed(const struct sheet *sheet, const struct sheet_entry *entry) {
	for (unsigned i = 0; i < sheet->fingers->len; i++) {
		if (is_on(finger_at(sheet, i), entry)) {
			return true;
		}
	}
	return false;
}

static struct rect whole_pixels(struct rect area) {
	return (struct rect){round(area.x), round(area.y), round(area.x + area.width) - round(area.x),
		round(area.y + area.height) - round(area.y)};
}

static void mirror(struct widget *widget, struct rect within_px) {
	struct rect *area = &widget->area_px;
	area->x = 2 * within_px.x + within_px.width - area->x - area->width;
	widget->gauge.x = 1 - widget->gauge.x - widget->gauge.width;
	widget->icon = icon_mirrored(widget->icon);
}

static const char *keep_text(char kept[WIDGET_TEXT_MAX], const char *text, bool is_verbatim) {
	if (text && is_verbatim) {
		g_strlcpy(kept, text, WIDGET_TEXT_MAX);
	} else if (text) {
		translate_phrase(text, kept, WIDGET_TEXT_MAX);
	}
	return kept;
}

void sheet_begin(struct sheet *sheet) {
	g_ptr_array_set_size(sheet->entries, 0);
	sheet->mirror_px = (struct rect){0};
}

void sheet_add(struct sheet *sheet, struct widget widget) {
	struct sheet_entry *entry = g_new0(struct sheet_entry, 1);
	if (widget.name) {
		snprintf(entry->full_name, sizeof entry->full_name, "%s-%s", widget.family, widget.name);
	}
	widget.family = NULL;
	g_strlcpy(entry->name, widget.name ? widget.name : "", sizeof entry->name);
	widget.name = entry->name;
	widget.label = keep_text(entry->label, widget.label, widget.is_verbatim);
	widget.detail = keep_text(entry->detail, widget.detail, widget.is_verbatim);
	if (!rect_empty(sheet->mirror_px)) {
		mirror(&widget, sheet->mirror_px);
	}
	widget.area_px = whole_pixels(widget.area_px);
	entry->widget = widget;
	if (widget.look == LOOK_ABSENT) {
		entry->widget.look = is_pressed(sheet, entry) ? LOOK_PRESSED : LOOK_RESTING;
	}
	g_ptr_array_add(sheet->entries, entry);
}
