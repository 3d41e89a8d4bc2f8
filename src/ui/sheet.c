#include "ui/sheet.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <wayland-util.h>

#include "util/memory.h"

static const double SLACK = 0.25; // of a widget's side: a finger rolls as it lifts

struct sheet_entry {
	struct widget widget; // its texts point below
	char name[WIDGET_TEXT_MAX], label[WIDGET_TEXT_MAX], detail[WIDGET_TEXT_MAX];
	struct sprite sprite;
	bool is_drawn;
};

static void *resize(void *array, int count, size_t size) {
	void *resized = reallocarray(array, (size_t)count, size);
	if (!resized) {
		abort();
	}
	return resized;
}

static bool is_touchable(const struct widget *widget) {
	return (widget->tapped || widget->touched) && !widget->disabled;
}

static const struct widget *widget_at(const struct sheet *sheet, struct point output_px) {
	for (int i = sheet->count - 1; i >= 0; i--) {
		if (rect_contains(sheet->entries[i]->widget.area_px, output_px)) {
			return &sheet->entries[i]->widget;
		}
	}
	return NULL;
}

bool sheet_covers(const struct sheet *sheet, struct point output_px) {
	return sheet->is_modal || widget_at(sheet, output_px);
}

void sheet_each(const struct sheet *sheet, widget_visitor *visit, void *data) {
	for (int i = 0; i < sheet->count; i++) {
		if (is_touchable(&sheet->entries[i]->widget)) {
			visit(data, &sheet->entries[i]->widget);
		}
	}
}

/* Noting fingers */

static bool takes_finger(struct own_screen *input, struct point output_px, uint64_t now_us) {
	const struct sheet *sheet = wl_container_of(input, sheet, input);
	return sheet_covers(sheet, output_px);
}

static void note_landing(struct sheet *sheet, const struct touch *touch) {
	sheet->fingers = resize(sheet->fingers, sheet->finger_count + 1, sizeof *sheet->fingers);
	sheet->fingers[sheet->finger_count++] = (struct sheet_finger){.source = touch->source,
		.id = touch->id,
		.landing_px = touch->output_px,
		.output_px = touch->output_px,
		.is_new = true};
}

static void note_finger(struct own_screen *input, const struct touch *touch, uint64_t now_us) {
	struct sheet *sheet = wl_container_of(input, sheet, input);
	if (touch->phase == TOUCH_DOWN) {
		note_landing(sheet, touch);
		return;
	}
	for (int i = 0; i < sheet->finger_count; i++) {
		struct sheet_finger *finger = &sheet->fingers[i];
		if (finger->source != touch->source || finger->id != touch->id || finger->is_over) {
			continue;
		}
		if (touch->phase == TOUCH_MOVE) {
			finger->output_px = touch->output_px;
			finger->has_moved = true;
		} else {
			finger->is_over = true;
			finger->ending = touch->phase;
		}
	}
}

/* Acting on them */

static bool is_on(const struct sheet_finger *finger, const struct widget *widget) {
	struct rect area = widget->area_px;
	return is_touchable(widget) && strcmp(finger->name, widget->name) == 0 &&
		rect_contains(rect_inset(area, -SLACK * fmin(area.width, area.height)), finger->output_px);
}

static int first_with_news(const struct sheet *sheet) {
	for (int i = 0; i < sheet->finger_count; i++) {
		const struct sheet_finger *finger = &sheet->fingers[i];
		if (finger->is_new || finger->has_moved || finger->is_over) {
			return i;
		}
	}
	return -1;
}

bool sheet_has_news(const struct sheet *sheet) {
	return first_with_news(sheet) >= 0;
}

/* By value, since the widget may answer by letting go of every finger. */
static void tell(struct sheet_finger finger, struct menu *menu, enum touch_phase phase) {
	if (finger.touched) {
		finger.touched(menu, &finger, phase);
	}
}

static void forget(struct sheet *sheet, int index) {
	sheet->finger_count--;
	memmove(&sheet->fingers[index], &sheet->fingers[index + 1],
		(size_t)(sheet->finger_count - index) * sizeof *sheet->fingers);
}

static void land(struct sheet *sheet, struct sheet_finger *finger, struct menu *menu) {
	const struct widget *widget = widget_at(sheet, finger->landing_px);
	finger->is_new = false;
	finger->is_beside = !widget;
	if (widget && is_touchable(widget)) {
		snprintf(finger->name, sizeof finger->name, "%s", widget->name);
		finger->index = widget->index;
		finger->touched = widget->touched;
		tell(*finger, menu, TOUCH_DOWN);
	}
}

static void lift(struct sheet *sheet, struct sheet_finger finger, struct menu *menu) {
	tell(finger, menu, finger.ending);
	if (finger.ending != TOUCH_UP) {
		return;
	}
	for (int i = 0; i < sheet->count; i++) {
		const struct widget *widget = &sheet->entries[i]->widget;
		if (widget->tapped && is_on(&finger, widget)) {
			widget->tapped(menu, widget->index);
			return;
		}
	}
	if (sheet->tapped_beside && finger.is_beside) {
		sheet->tapped_beside(menu);
	}
}

void sheet_act(struct sheet *sheet, struct menu *menu) {
	int index = first_with_news(sheet);
	if (index < 0) {
		return;
	}
	struct sheet_finger *finger = &sheet->fingers[index];
	if (finger->is_new) {
		land(sheet, finger, menu);
	} else if (finger->has_moved) {
		finger->has_moved = false;
		tell(*finger, menu, TOUCH_MOVE);
	} else {
		struct sheet_finger lifted = *finger;
		forget(sheet, index);
		lift(sheet, lifted, menu);
	}
}

void sheet_let_go(struct sheet *sheet, struct menu *menu) {
	while (sheet->finger_count > 0) {
		tell(sheet->fingers[--sheet->finger_count], menu, TOUCH_CANCEL);
	}
}

/* Listing widgets */

static bool is_pressed(const struct sheet *sheet, const struct widget *widget) {
	for (int i = 0; i < sheet->finger_count; i++) {
		if (is_on(&sheet->fingers[i], widget)) {
			return true;
		}
	}
	return false;
}

static struct rect whole_pixels(struct rect area) {
	return (struct rect){round(area.x), round(area.y), round(area.x + area.width) - round(area.x),
		round(area.y + area.height) - round(area.y)};
}

/* Returns whether it differs from what was kept. */
static bool keep_text(char kept[WIDGET_TEXT_MAX], const char *text) {
	bool differs = strncmp(kept, text ? text : "", WIDGET_TEXT_MAX - 1) != 0;
	snprintf(kept, WIDGET_TEXT_MAX, "%s", text ? text : "");
	return differs;
}

static bool same_shape(const struct widget *a, const struct widget *b) {
	return a->kind == b->kind && rect_equal(a->area_px, b->area_px) && a->icon == b->icon &&
		a->tone == b->tone && a->look == b->look && a->disabled == b->disabled &&
		rect_equal(a->gauge, b->gauge);
}

void sheet_add(struct sheet *sheet, struct widget widget) {
	if (sheet->listed == sheet->count) {
		sheet->entries = (struct sheet_entry **)resize(
			(void *)sheet->entries, sheet->count + 1, sizeof *sheet->entries);
		sheet->entries[sheet->count++] = allocate(sizeof **sheet->entries);
	}
	struct sheet_entry *entry = sheet->entries[sheet->listed++];
	entry->name[0] = '\0';
	if (widget.name) {
		snprintf(entry->name, sizeof entry->name, "%s-%s", widget.family, widget.name);
	}
	bool label_differs = keep_text(entry->label, widget.label);
	bool detail_differs = keep_text(entry->detail, widget.detail);
	widget.name = entry->name;
	widget.label = entry->label;
	widget.detail = entry->detail;
	widget.area_px = whole_pixels(widget.area_px);
	if (widget.look == LOOK_ABSENT) {
		widget.look = is_pressed(sheet, &widget) ? LOOK_PRESSED : LOOK_RESTING;
	}
	if (label_differs || detail_differs || !same_shape(&widget, &entry->widget)) {
		entry->is_drawn = false;
	}
	entry->widget = widget;
}

void sheet_end(struct sheet *sheet) {
	bool closes = sheet->count > 0 && sheet->listed == 0;
	while (sheet->count > sheet->listed) {
		struct sheet_entry *entry = sheet->entries[--sheet->count];
		sprite_clear(&entry->sprite);
		free(entry);
	}
	sheet->listed = 0;
	if (closes) {
		malloc_trim(0); // its many small pictures were on the heap
	}
}

/* Drawing */

void sheet_draw(struct sheet *sheet, const struct easel *easel) {
	for (int i = 0; i < sheet->count; i++) {
		struct sheet_entry *entry = sheet->entries[i];
		if (!entry->is_drawn) {
			widget_draw(&entry->widget, &entry->sprite, easel);
			entry->is_drawn = true;
		}
	}
}

void sheet_invalidate(struct sheet *sheet) {
	for (int i = 0; i < sheet->count; i++) {
		sheet->entries[i]->is_drawn = false;
	}
}

void sheet_init(struct sheet *sheet, const char *name) {
	*sheet =
		(struct sheet){.input = {.name = name, .takes_finger = takes_finger, .touch = note_finger}};
}

void sheet_finish(struct sheet *sheet) {
	sheet_end(sheet);
	free((void *)sheet->entries);
	free(sheet->fingers);
}
