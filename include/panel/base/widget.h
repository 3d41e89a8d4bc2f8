/* The few things that pages are made of. */
#pragma once

#include "panel/base/context.h"
#include "panel/base/icon.h"
#include "panel/base/outcome.h"
#include "panel/base/picture.h"

/* A finger on a widget. */
struct press {
	void *self; // the state of the widget's page
	const struct page_context *context;
	int index; // the widget's
	enum touch_phase phase;
	struct point landing_px, output_px;
	uint32_t landed_ms, now_ms;
};

typedef struct outcome press_handler(const struct press *press);

enum widget_kind {
	WIDGET_BUTTON,  // an icon, a label and a detail, whichever it has, one above the other
	WIDGET_CARD,    // what the others lie on
	WIDGET_TITLE,   // a heading
	WIDGET_BANNER,  // large text, to be read from afar
	WIDGET_VALUE,   // a caption in `label`, the value in `detail`, and any `gauge` along the bottom
	WIDGET_KEY,     // `detail` is in the corner
	WIDGET_AREA,    // an outline, with `gauge` filled and the icon on that
	WIDGET_PICTURE, // `picture`, with the label and the detail beside it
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
	bool is_verbatim; // its texts are not ours, and so are not translated
	enum icon icon;
	enum picture picture;
	enum tone tone;
	enum control_look look; // LOOK_ABSENT reads as resting
	bool disabled;
	struct rect gauge; // in fractions of the widget

	// With none of these three it cannot be touched.
	const struct page *opens; // at a tap, with `name` as the subject
	press_handler *tapped;
	press_handler *touched; // gets every change of its finger
	int index;
};

/* Its texts must not be NULL. Returns false if one of them had to be cut. */
bool widget_paint(cairo_t *cairo, const struct widget *widget, const struct page_context *context);
