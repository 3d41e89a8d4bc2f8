#include "panel/base/paint.h"

#include <math.h>

struct rect square_around(struct point centre, double radius) {
	return (struct rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

void paint_colour(cairo_t *cairo, struct colour colour) {
	cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha);
}

void paint_outline(cairo_t *cairo, struct rect rect, double radius) {
	radius = fmin(radius, fmin(rect.width, rect.height) / 2);
	double left = rect.x + radius;
	double top = rect.y + radius;
	double right = rect.x + rect.width - radius;
	double bottom = rect.y + rect.height - radius;
	cairo_new_sub_path(cairo);
	cairo_arc(cairo, right, top, radius, -M_PI_2, 0);
	cairo_arc(cairo, right, bottom, radius, 0, M_PI_2);
	cairo_arc(cairo, left, bottom, radius, M_PI_2, M_PI);
	cairo_arc(cairo, left, top, radius, M_PI, 3 * M_PI_2);
	cairo_close_path(cairo);
}

void paint_line(cairo_t *cairo, struct colour colour, double line_px) {
	cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
	paint_colour(cairo, faded(SHADOW, colour.alpha));
	cairo_set_line_width(cairo, line_px + 2 * fmax(1, line_px / 4));
	cairo_stroke_preserve(cairo);
	paint_colour(cairo, colour);
	cairo_set_line_width(cairo, line_px);
	cairo_stroke(cairo);
}

void paint_plate(cairo_t *cairo, struct colour fill, struct colour edge, double line_px) {
	paint_colour(cairo, fill);
	cairo_fill_preserve(cairo);
	paint_line(cairo, edge, line_px);
}
