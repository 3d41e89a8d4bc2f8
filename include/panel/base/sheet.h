/* The widgets of the page that shows, and the fingers on them. The page lists them anew each time.
 */
#pragma once

#include <glib.h>

#include "panel/base/widget.h"

enum { WIDGET_TEXT_MAX = 256 };

struct sheet_entry {
	struct widget widget; // its texts point below, and are translated
	char full_name[WIDGET_TEXT_MAX], name[SUBJECT_MAX];
	char label[WIDGET_TEXT_MAX], detail[WIDGET_TEXT_MAX];
};

/* A change of a finger, as tapbooth tells of it. */
struct finger_change {
	uint32_t source;
	int32_t id;
	enum touch_phase phase;
	struct point output_px;
	uint32_t time_ms;
};

struct sheet {
	GPtrArray *entries;    // of struct sheet_entry, bottom first
	GArray *fingers;       // private
	int leaf;              // of a page that is too long for the screen
	struct rect mirror_px; // unless empty, what is added is mirrored within it
};

void sheet_init(struct sheet *sheet);

/* Drops the widgets, but not the fingers. */
void sheet_begin(struct sheet *sheet);
/* Its texts are copied. */
void sheet_add(struct sheet *sheet, struct widget widget);

static inline int sheet_count(const struct sheet *sheet) {
	return (int)sheet->entries->len;
}

static inline const struct sheet_entry *sheet_at(const struct sheet *sheet, int index) {
	return sheet->entries->pdata[index];
}

bool widget_is_touchable(const struct widget *widget);
/* Around all of its widgets, or only those that can be touched. */
struct rect sheet_area_px(const struct sheet *sheet, bool only_touchable);

/* Takes a landing, and further changes of those fingers. `beside` gets a tap on no widget. */
struct outcome sheet_touch(struct sheet *sheet, const struct finger_change *change, void *self,
	const struct page_context *context, press_handler *beside);
/* Its fingers stay down, and do nothing more. */
void sheet_let_go(struct sheet *sheet);
