#include "ui/widget.h"

#include <math.h>

static const struct colour PLATE = {0.19, 0.21, 0.27, 1};
static const struct colour QUIET_PLATE = {0.125, 0.14, 0.185, 1};
static const struct colour PRESSED_PLATE = {0.9, 0.92, 0.97, 1};
static const struct colour DANGER_PLATE = {0.78, 0.19, 0.2, 1};

// In units.
static const double GAP = 0.45;
static const double CORNER = 1.7;
static const double LABEL_SIZE = 2.7;
static const double DETAIL_SIZE = 2.2;

struct brush {
	cairo_t *cairo;
	const char *font;
	double unit_px;
	struct rect face_px;
	struct colour ink, faint_ink;
};

double widget_unit_px(const struct screen *screen) {
	double side_mm = fmin(screen->output_px.width, screen->output_px.height) / screen->px_per_mm;
	return screen->px_per_mm * clamp(side_mm / 110, 1, 2);
}

/* A line of text across the face, around `middle_px`. */
static void write_line(const struct brush *brush, const char *text, double middle_px, double size,
	cairo_font_weight_t weight, struct colour colour) {
	struct rect line = rect_inset(brush->face_px, 0.7 * brush->unit_px);
	line.y = middle_px - line.height / 2;
	cairo_select_font_face(brush->cairo, brush->font, CAIRO_FONT_SLANT_NORMAL, weight);
	paint_text(brush->cairo, text, line, size * brush->unit_px, ALIGN_CENTRE, colour);
}

static struct colour plate_colour(const struct widget *widget) {
	if (widget->look == LOOK_PRESSED || widget->look == LOOK_LOCKED) {
		return widget->look == LOOK_PRESSED ? PRESSED_PLATE : ACCENT;
	}
	switch (widget->tone) {
	case TONE_PLAIN:
		return PLATE;
	case TONE_QUIET:
		return QUIET_PLATE;
	case TONE_DANGER:
		return DANGER_PLATE;
	case TONE_BARE:
		break;
	}
	return faded(PLATE, 0);
}

/* Also chooses the inks that read on it. */
static void draw_plate(struct brush *brush, const struct widget *widget) {
	paint_outline(brush->cairo, brush->face_px, CORNER * brush->unit_px);
	paint_colour(brush->cairo, plate_colour(widget));
	cairo_fill(brush->cairo);
	if (widget->look == LOOK_LATCHED) {
		double line_px = 0.4 * brush->unit_px;
		paint_outline(brush->cairo, rect_inset(brush->face_px, line_px / 2),
			CORNER * brush->unit_px - line_px / 2);
		paint_colour(brush->cairo, ACCENT);
		cairo_set_line_width(brush->cairo, line_px);
		cairo_stroke(brush->cairo);
		brush->ink = ACCENT;
	} else if (widget->look == LOOK_PRESSED || widget->look == LOOK_LOCKED) {
		brush->ink = DARK_INK;
		brush->faint_ink = faded(DARK_INK, 0.8);
	} else if (widget->disabled) {
		brush->ink = brush->faint_ink = faded(INK, 0.25);
	} else if (widget->tone == TONE_DANGER) {
		brush->faint_ink = INK;
	}
}

static void draw_button(const struct brush *brush, const struct widget *widget) {
	double unit = brush->unit_px;
	struct rect face = brush->face_px;
	double label_px = widget->label[0] ? 3.8 * unit : 0;
	double detail_px = widget->detail[0] ? 3 * unit : 0;
	// A tile keeps room for a detail, so that icons side by side are level.
	bool is_tile = widget->icon && label_px > 0 && fmin(face.width, face.height) > 14 * unit;
	double text_px = is_tile ? 5.6 * unit : label_px + (widget->icon ? 0 : detail_px);
	double room_px = face.height - text_px - (is_tile ? 4.6 : 1) * unit;
	double icon_px = widget->icon ? fmin((is_tile ? 7 : 5) * unit, room_px) : 0;
	double gap_px = is_tile ? unit : 0;
	double top = face.y + (face.height - icon_px - gap_px - text_px) / 2;
	if (widget->icon) {
		paint_icon(brush->cairo, widget->icon,
			(struct point){face.x + face.width / 2, top + icon_px / 2}, icon_px, brush->ink);
	}
	top += icon_px + gap_px;
	write_line(brush, widget->label, top + label_px / 2,
		widget->icon && !is_tile ? DETAIL_SIZE : LABEL_SIZE, CAIRO_FONT_WEIGHT_BOLD, brush->ink);
	if (is_tile || !widget->icon) {
		write_line(brush, widget->detail, top + label_px + detail_px * 0.42, DETAIL_SIZE,
			CAIRO_FONT_WEIGHT_NORMAL, brush->faint_ink);
	}
}

/* Returns the part that it filled. */
static struct rect fill_gauge(
	const struct brush *brush, struct rect track, struct rect gauge, struct colour colour) {
	struct rect part = {track.x + gauge.x * track.width, track.y + gauge.y * track.height,
		gauge.width * track.width, gauge.height * track.height};
	paint_outline(brush->cairo, part, 0.8 * brush->unit_px);
	paint_colour(brush->cairo, colour);
	cairo_fill(brush->cairo);
	return part;
}

static void draw_value(const struct brush *brush, const struct widget *widget) {
	double unit = brush->unit_px;
	struct rect face = brush->face_px;
	write_line(brush, widget->label, face.y + face.height * 0.23, DETAIL_SIZE,
		CAIRO_FONT_WEIGHT_NORMAL, brush->faint_ink);
	write_line(brush, widget->detail, face.y + face.height * 0.56, LABEL_SIZE + 0.2,
		CAIRO_FONT_WEIGHT_BOLD, brush->ink);
	struct rect track = {face.x + 4 * unit, round(face.y + face.height * 0.83),
		face.width - 8 * unit, round(0.55 * unit)};
	fill_gauge(brush, track, (struct rect){0, 0, 1, 1}, faded(brush->ink, 0.14));
	fill_gauge(brush, track, widget->gauge, ACCENT);
}

static void draw_key(const struct brush *brush, const struct widget *widget) {
	struct rect face = brush->face_px;
	double side = fmin(face.width, face.height) / brush->unit_px;
	struct point centre = {face.x + face.width / 2, face.y + face.height / 2};
	if (widget->icon) {
		paint_icon(brush->cairo, widget->icon, centre, 0.52 * side * brush->unit_px, brush->ink);
		return;
	}
	write_line(brush, widget->label, centre.y + (widget->detail[0] ? face.height * 0.06 : 0),
		side * (widget->tone == TONE_QUIET ? 0.28 : 0.46), CAIRO_FONT_WEIGHT_NORMAL, brush->ink);
	struct rect corner = rect_inset(face, 0.8 * brush->unit_px);
	corner.height = face.height * 0.24;
	paint_text(brush->cairo, widget->detail, corner, 0.26 * side * brush->unit_px, ALIGN_RIGHT,
		brush->faint_ink);
}

static void draw_area(const struct brush *brush, const struct widget *widget) {
	struct rect face = brush->face_px;
	paint_outline(brush->cairo, face, CORNER * brush->unit_px);
	paint_plate(brush->cairo, faded(widget->tone == TONE_DANGER ? DANGER_PLATE : PLATE, 0.4),
		widget->look == LOOK_LATCHED ? ACCENT : faded(INK, 0.4), 0.25 * brush->unit_px);
	write_line(
		brush, widget->label, face.y + 4 * brush->unit_px, LABEL_SIZE, CAIRO_FONT_WEIGHT_BOLD, INK);
	struct rect part =
		fill_gauge(brush, rect_inset(face, 0.7 * brush->unit_px), widget->gauge, ACCENT);
	if (widget->icon && !rect_empty(part)) {
		paint_icon(brush->cairo, widget->icon,
			(struct point){part.x + part.width / 2, part.y + part.height / 2},
			0.85 * fmin(part.width, part.height), DARK_INK);
	}
}

void widget_draw(const struct widget *widget, struct sprite *sprite, const struct easel *easel) {
	double unit = widget_unit_px(easel->screen);
	struct brush brush = {.cairo = sprite_begin(easel, easel_visible_part(easel, widget->area_px)),
		.font = easel->settings->overlay.font,
		.unit_px = unit,
		.face_px = rect_inset(widget->area_px, round(GAP * unit)),
		.ink = INK,
		.faint_ink = FAINT_INK};
	switch (widget->kind) {
	case WIDGET_CARD:
		paint_outline(brush.cairo, rect_inset(widget->area_px, widget->tone == TONE_BARE ? -2 : 2),
			widget->tone == TONE_BARE ? 0 : 3 * unit);
		paint_plate(brush.cairo, SLATE, faded(INK, 0.2), 1);
		break;
	case WIDGET_TITLE:
		paint_text(brush.cairo, widget->label, rect_inset(brush.face_px, unit), 3.6 * unit,
			ALIGN_LEFT, INK);
		break;
	case WIDGET_BUTTON:
		draw_plate(&brush, widget);
		draw_button(&brush, widget);
		break;
	case WIDGET_VALUE:
		draw_plate(&brush, widget);
		draw_value(&brush, widget);
		break;
	case WIDGET_KEY:
		draw_plate(&brush, widget);
		draw_key(&brush, widget);
		break;
	case WIDGET_AREA:
		draw_area(&brush, widget);
		break;
	}
	sprite_show(sprite, easel, brush.cairo, 1);
}
