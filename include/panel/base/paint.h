/* The panel's colours and strokes. Light on dark with a dark rim reads over any game. */
#pragma once

#include <cairo.h>

#include "core/base/geometry.h"

struct colour {
	double red, green, blue, alpha;
};

static const struct colour INK = {1, 1, 1, 1};
static const struct colour FAINT_INK = {0.72, 0.76, 0.82, 1};
static const struct colour GLASS = {0.06, 0.07, 0.1, 0.74};
static const struct colour SLATE = {0.07, 0.08, 0.11, 1};
static const struct colour SHADOW = {0, 0, 0, 0.55};
static const struct colour ACCENT = {1, 0.76, 0.24, 1};
static const struct colour DARK_INK = {0.08, 0.08, 0.1, 1};

static inline struct colour faded(struct colour colour, double alpha) {
	colour.alpha *= alpha;
	return colour;
}

struct rect square_around(struct point centre, double radius);

void paint_colour(cairo_t *cairo, struct colour colour);
/* A path. A radius of half the side or more makes a circle or a pill. */
void paint_outline(cairo_t *cairo, struct rect rect, double radius);
/* Fills the path and edges it. */
void paint_plate(cairo_t *cairo, struct colour fill, struct colour edge, double line_px);
/* Strokes the path, on a dark rim. */
void paint_line(cairo_t *cairo, struct colour colour, double line_px);
