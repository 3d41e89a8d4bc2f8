/* Text in any script, made to fit a box. */
#pragma once

#include <pango/pangocairo.h>

#include "panel/base/paint.h"

enum align { ALIGN_START, ALIGN_CENTRE, ALIGN_END };

struct type {
	const char *font;
	double size_px;
	double least_px; // it shrinks no further than this, and is cut instead
	bool is_bold;
	enum align align; // the start is on the right in a language that is written from there
};

struct text {
	PangoLayout *layout;
	struct size size_px;
	double type_px; // the size that it got
	enum align align;
	bool is_cut;
};

/* Wraps it, shrinks it if that is not enough, and cuts it if that is not. It has a line at least.
 */
struct text text_fit(const char *string, struct type type, struct size room_px);
/* In the middle of the box's height. Frees the text. */
void text_draw(cairo_t *cairo, struct text text, struct rect box, struct colour colour);
/* Both. Returns false if it was cut. */
bool text_paint(
	cairo_t *cairo, const char *string, struct type type, struct rect box, struct colour colour);
/* Loads the fonts, which takes longer than all the rest of a start. */
void text_prepare(const char *font);
