/*
 * A screen of widgets. Its owner lists them afresh in every step, and the sheet draws those that
 * differ. Fingers are only noted while the filter runs; sheet_act() hands them to the widgets.
 */
#pragma once

#include "ui/widget.h"

enum { WIDGET_TEXT_MAX = 128 };

struct sheet_finger {
	const void *source;
	int32_t id;
	struct point landing_px, output_px;
	char name[WIDGET_TEXT_MAX]; // of the widget that it landed on, or empty
	int index;                  // that widget's
	void (*touched)(struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase);
	bool is_beside; // every widget, where it landed
	bool is_new, has_moved, is_over;
	enum touch_phase ending;
};

struct sheet {
	struct own_screen input;
	bool is_modal;                        // takes fingers beside its widgets too
	void (*tapped_beside)(struct menu *); // may be NULL
	struct sheet_entry **entries;         // bottom first
	int count, listed;
	struct sheet_finger *fingers; // in the order of landing
	int finger_count;
};

typedef void widget_visitor(void *data, const struct widget *widget);

void sheet_init(struct sheet *sheet, const char *name);
void sheet_finish(struct sheet *sheet);

/* Adds or keeps the next widget. Its texts are copied. */
void sheet_add(struct sheet *sheet, struct widget widget);
/* Ends the list, and drops the widgets that were not on it. */
void sheet_end(struct sheet *sheet);

bool sheet_has_news(const struct sheet *sheet);
/* Hands over the oldest change of a finger. */
void sheet_act(struct sheet *sheet, struct menu *menu);
/* Cancels what the fingers are doing. They stay down, and do nothing more. */
void sheet_let_go(struct sheet *sheet, struct menu *menu);

bool sheet_covers(const struct sheet *sheet, struct point output_px);
/* Visits the widgets that can be touched. Each `name` includes its family. */
void sheet_each(const struct sheet *sheet, widget_visitor *visit, void *data);

void sheet_draw(struct sheet *sheet, const struct easel *easel);
void sheet_invalidate(struct sheet *sheet);
