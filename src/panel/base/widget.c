#include "panel/base/widget.h"

#include <math.h>

#include "panel/base/language.h"
#include "panel/base/text.h"

static const struct colour PLATE = {0.19, 0.21, 0.27, 1};
static const struct colour QUIET_PLATE = {0.125, 0.14, 0.185, 1};
static const struct colour PRESSED_PLATE = {0.9, 0.92, 0.97, 1};
static const struct colour DANGER_PLATE = {0.78, 0.19, 0.2, 1};

// In units.
static const double GAP = 0.45;
static const double CORNER = 1.7;
static const double LABEL_SIZE = 2.7;
static const double DETAIL_SIZE = 2.2;
static const double LEAST_SIZE = 1.9;

struct brush {
	cairo_t *cairo;
	const char *font;
	double unit_px;
	struct rect face_px;
	struct colour ink, faint_ink;
	bool has_cut; // some text
};

static struct type type_of(const struct brush *brush, double size, bool is_bold) {
	return (struct type){.font = brush->font,
		.size_px = size * brush->unit_px,
		.least_px = LEAST_SIZE * brush->unit_px,
		.is_bold = is_bold,
		.align = ALIGN_CENTRE};
}

static void write_in(struct brush *brush, const char *text, struct type type, struct rect box,
	struct colour colour) {
	brush->has_cut |= !text_paint(brush->cairo, text, type, box, colour);
}

/* A band across the face, from and to those fractions of its height. */
static struct rect band_px(const struct brush *brush, double from, double to) {
	struct rect face = brush->face_px;
	return (struct rect){face.x + 0.6 * brush->unit_px, face.y + from * face.height,
		face.width - 1.2 * brush->unit_px, (to - from) * face.height};
}

/* A label over its detail. */
struct caption {
	struct text label, detail;
	double height_px;
};

static struct caption fit_caption(
	struct brush *brush, const struct widget *widget, struct type type, struct size room_px) {
	struct type small =
		type_of(brush, type.size_px / brush->unit_px * DETAIL_SIZE / LABEL_SIZE, false);
	small.align = type.align;
	double kept_px = widget->detail[0] ? 1.25 * small.least_px : 0;
	struct caption caption = {.label = text_fit(widget->label, type,
								  (struct size){room_px.width, room_px.height - kept_px})};
	room_px.height -= caption.label.size_px.height;
	caption.detail = text_fit(widget->detail, small, room_px);
	caption.height_px = caption.label.size_px.height + caption.detail.size_px.height;
	brush->has_cut |= caption.label.is_cut || caption.detail.is_cut;
	return caption;
}

/* From the top of the box. */
static void draw_caption(const struct brush *brush, struct caption caption, struct rect box) {
	box.height = caption.label.size_px.height;
	text_draw(brush->cairo, caption.label, box, brush->ink);
	box.y += box.height;
	box.height = caption.detail.size_px.height;
	text_draw(brush->cairo, caption.detail, box, brush->faint_ink);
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

static void draw_button(struct brush *brush, const struct widget *widget) {
	double unit = brush->unit_px;
	struct rect box = band_px(brush, 0, 1);
	bool is_tile = widget->icon && widget->label[0] && fmin(box.width, box.height) > 14 * unit;
	double least_icon_px = widget->icon ? (is_tile ? 4.5 : 3.5) * unit : 0;
	double rims_px = (is_tile ? 3 : 0.8) * unit;
	struct caption caption = fit_caption(brush, widget,
		type_of(brush, widget->icon && !is_tile ? DETAIL_SIZE : LABEL_SIZE, true),
		(struct size){box.width, box.height - least_icon_px - rims_px});
	// A tile keeps room for a detail, so that icons side by side are level.
	double text_px = fmax(caption.height_px, is_tile ? 6.1 * unit : 0);
	double icon_px =
		widget->icon ? fmin((is_tile ? 7 : 5) * unit, box.height - text_px - rims_px) : 0;
	double gap_px = is_tile ? 0.8 * unit : 0;
	box.y += (box.height - icon_px - gap_px - text_px) / 2;
	if (widget->icon) {
		paint_icon(brush->cairo, widget->icon,
			(struct point){box.x + box.width / 2, box.y + icon_px / 2}, icon_px, brush->ink);
	}
	box.y += icon_px + gap_px;
	draw_caption(brush, caption, box);
}

static void draw_picture(struct brush *brush, const struct widget *widget) {
	struct rect box = rect_inset(brush->face_px, 0.6 * brush->unit_px);
	double side_px = fmin(box.height, 0.42 * box.width);
	bool is_mirrored = language_is_right_to_left();
	double middle_px = is_mirrored ? box.x + box.width - side_px / 2 : box.x + side_px / 2;
	paint_picture(
		brush->cairo, widget->picture, (struct point){middle_px, box.y + box.height / 2}, side_px);
	box.width -= side_px + brush->unit_px;
	box.x += is_mirrored ? 0 : side_px + brush->unit_px;
	struct type type = type_of(brush, clamp(side_px / brush->unit_px / 6, LABEL_SIZE, 3.6), true);
	type.align = ALIGN_START;
	struct caption caption = fit_caption(brush, widget, type, (struct size){box.width, box.height});
	box.y += (box.height - caption.height_px) / 2;
	draw_caption(brush, caption, box);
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

static void draw_value(struct brush *brush, const struct widget *widget) {
	double unit = brush->unit_px;
	struct rect face = brush->face_px;
	bool has_bar = widget->gauge.height > 0;
	double drop = has_bar ? 0 : 0.07;
	write_in(brush, widget->label, type_of(brush, DETAIL_SIZE, false),
		band_px(brush, 0.07 + drop, 0.39 + drop), brush->faint_ink);
	write_in(brush, widget->detail, type_of(brush, LABEL_SIZE + 0.2, true),
		band_px(brush, 0.35 + drop, 0.8 + drop), brush->ink);
	if (!has_bar) {
		return;
	}
	struct rect track = {face.x + 4 * unit, round(face.y + face.height * 0.83),
		face.width - 8 * unit, round(0.55 * unit)};
	fill_gauge(brush, track, (struct rect){0, 0, 1, 1}, faded(brush->ink, 0.14));
	fill_gauge(brush, track, widget->gauge, ACCENT);
}

static void draw_key(struct brush *brush, const struct widget *widget) {
	struct rect face = brush->face_px;
	double side = fmin(face.width, face.height) / brush->unit_px;
	struct point centre = {face.x + face.width / 2, face.y + face.height / 2};
	if (widget->icon) {
		paint_icon(brush->cairo, widget->icon, centre, 0.52 * side * brush->unit_px, brush->ink);
		return;
	}
	struct rect box = rect_inset(face, 0.2 * brush->unit_px);
	box.y += widget->detail[0] ? face.height * 0.06 : 0;
	write_in(brush, widget->label,
		type_of(brush, side * (widget->tone == TONE_QUIET ? 0.28 : 0.46), false), box, brush->ink);
	struct type corner = type_of(brush, 0.26 * side, false);
	corner.align = language_is_right_to_left() ? ALIGN_START : ALIGN_END; // keys are not mirrored
	write_in(brush, widget->detail, corner, band_px(brush, 0.06, 0.34), brush->faint_ink);
}

static void draw_area(struct brush *brush, const struct widget *widget) {
	struct rect face = brush->face_px;
	paint_outline(brush->cairo, face, CORNER * brush->unit_px);
	paint_plate(brush->cairo, faded(widget->tone == TONE_DANGER ? DANGER_PLATE : PLATE, 0.4),
		widget->look == LOOK_LATCHED ? ACCENT : faded(INK, 0.4), 0.25 * brush->unit_px);
	write_in(brush, widget->label, type_of(brush, LABEL_SIZE, true),
		band_px(brush, 0, fmin(1, 8 * brush->unit_px / face.height)), INK);
	struct rect part =
		fill_gauge(brush, rect_inset(face, 0.7 * brush->unit_px), widget->gauge, ACCENT);
	if (widget->icon && !rect_empty(part)) {
		paint_icon(brush->cairo, widget->icon,
			(struct point){part.x + part.width / 2, part.y + part.height / 2},
			0.85 * fmin(part.width, part.height), DARK_INK);
	}
}

static void draw_title(struct brush *brush, const struct widget *widget) {
	struct type type = type_of(brush, 3.6, true);
	type.align = ALIGN_START;
	write_in(brush, widget->label, type, rect_inset(brush->face_px, brush->unit_px), INK);
}

static void draw_banner(struct brush *brush, const struct widget *widget) {
	struct rect box = band_px(brush, 0, 1);
	double size = (widget->detail[0] ? 0.3 : 0.38) * box.height / brush->unit_px;
	struct rect top = band_px(brush, 0, widget->detail[0] ? 0.55 : 1);
	write_in(brush, widget->label, type_of(brush, size, true), top, brush->ink);
	write_in(brush, widget->detail, type_of(brush, 0.4 * size, false), band_px(brush, 0.55, 1),
		brush->faint_ink);
}

bool widget_paint(cairo_t *cairo, const struct widget *widget, const struct page_context *context) {
	double unit = context_unit_px(context);
	struct brush brush = {.cairo = cairo,
		.font = context->settings->overlay.font,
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
		draw_title(&brush, widget);
		break;
	case WIDGET_BANNER:
		draw_plate(&brush, widget);
		draw_banner(&brush, widget);
		break;
	case WIDGET_PICTURE:
		draw_plate(&brush, widget);
		draw_picture(&brush, widget);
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
	return !brush.has_cut;
}
