/* The few things that the menu and its pages are made of. */
#pragma once

#include "ui/icon.h"
#include "ui/sprite.h"

struct menu;
struct sheet_finger;

enum widget_kind {
	WIDGET_CARD,   // what the others lie on
	WIDGET_TITLE,  // text alone
	WIDGET_BUTTON, // an icon, a label and a detail, whichever it has, one above the other
	WIDGET_VALUE,  // a caption in `label`, the value in `detail`, and `gauge` along the bottom
	WIDGET_KEY,    // `detail` is in the corner
	WIDGET_AREA,   // an outline, with `gauge` filled and the icon on that
};

enum tone {
	TONE_PLAIN,
	TONE_QUIET,
	TONE_BARE, // no plate until it is pressed
	TONE_DANGER,
};

struct widget {
	enum widget_kind kind;
	struct rect area_px;
	const char *family, *name; // scripts find it as FAMILY-NAME
	const char *label, *detail;
	enum icon icon;
	enum tone tone;
	enum control_look look; // LOOK_ABSENT reads as resting
	bool disabled;
	struct rect gauge; // in fractions of the widget

	// With neither of these it cannot be touched. Both run in the step, outside the filter.
	void (*tapped)(struct menu *menu, int index);
	void (*touched)(struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase);
	int index;
};

/* A millimetre, or somewhat more on a large screen, which is seen from further away. */
double widget_unit_px(const struct screen *screen);
/* Its texts must not be NULL. */
void widget_draw(const struct widget *widget, struct sprite *sprite, const struct easel *easel);
