#include "panel/base/text.h"

#include <math.h>

#include "panel/base/language.h"

// Whatever the script, since the fonts of Arabic and Japanese ask for far more.
static const double LINE_HEIGHT = 1.22;

static PangoContext *shared_context(void) {
	static PangoContext *context;
	if (!context) {
		context = pango_font_map_create_context(pango_cairo_font_map_get_default());
		// Subpixel order means nothing on a translucent picture that may be rotated.
		cairo_font_options_t *options = cairo_font_options_create();
		cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
		pango_cairo_context_set_font_options(context, options);
		cairo_font_options_destroy(options);
	}
	pango_context_set_language(context, pango_language_from_string(language_code()));
	return context;
}

static void set_size(struct text *text, struct type type, double size_px) {
	g_autoptr(PangoFontDescription) font = pango_font_description_new();
	pango_font_description_set_family(font, type.font);
	pango_font_description_set_weight(font, type.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
	pango_font_description_set_absolute_size(font, size_px * PANGO_SCALE);
	pango_layout_set_font_description(text->layout, font);
	g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
	pango_attr_list_insert(attributes,
		pango_attr_line_height_new_absolute((int)round(LINE_HEIGHT * size_px) * PANGO_SCALE));
	pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
	pango_layout_set_attributes(text->layout, attributes);
	text->type_px = size_px;
}

static struct size measure(PangoLayout *layout) {
	int width = 0;
	int height = 0;
	pango_layout_get_size(layout, &width, &height);
	return (struct size){pango_units_to_double(width), pango_units_to_double(height)};
}

static bool fits(PangoLayout *layout, struct size room_px) {
	struct size size = measure(layout);
	return size.width <= room_px.width &&
		(size.height <= room_px.height || pango_layout_get_line_count(layout) == 1);
}

struct text text_fit(const char *string, struct type type, struct size room_px) {
	struct text text = {.layout = pango_layout_new(shared_context()), .align = type.align};
	if (!string[0]) {
		return text;
	}
	g_autofree char *valid = g_utf8_make_valid(string, -1);
	pango_layout_set_text(text.layout, valid, -1);
	pango_layout_set_width(text.layout, pango_units_from_double(fmax(1, room_px.width)));
	pango_layout_set_alignment(
		text.layout, type.align == ALIGN_CENTRE ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
	// Whole pixels, so that few fonts are loaded.
	double least_px = ceil(type.least_px);
	set_size(&text, type, fmax(least_px, round(type.size_px)));
	while (!fits(text.layout, room_px) && text.type_px > least_px) {
		set_size(&text, type, fmax(least_px, floor(0.93 * text.type_px)));
	}
	if (!fits(text.layout, room_px)) {
		pango_layout_set_wrap(text.layout, PANGO_WRAP_WORD_CHAR);
		pango_layout_set_ellipsize(text.layout, PANGO_ELLIPSIZE_END);
		// A height below zero is a number of lines.
		int line_count = (int)(room_px.height / round(LINE_HEIGHT * text.type_px));
		pango_layout_set_height(text.layout, line_count > 1 ? -line_count : -1);
		text.is_cut = true;
	}
	text.size_px = measure(text.layout);
	return text;
}

void text_draw(cairo_t *cairo, struct text text, struct rect box, struct colour colour) {
	static const double shares_before[] = {
		[ALIGN_START] = 0, [ALIGN_CENTRE] = 0.5, [ALIGN_END] = 1};
	if (text.size_px.height > 0) {
		double share = shares_before[text.align];
		share = language_is_right_to_left() ? 1 - share : share;
		PangoRectangle block;
		pango_layout_get_pixel_extents(text.layout, NULL, &block);
		cairo_move_to(cairo, round(box.x + (box.width - block.width) * share) - block.x,
			round(box.y + (box.height - block.height) / 2) - block.y);
		paint_colour(cairo, colour);
		pango_cairo_show_layout(cairo, text.layout);
		cairo_new_path(cairo);
	}
	g_object_unref(text.layout);
}

bool text_paint(
	cairo_t *cairo, const char *string, struct type type, struct rect box, struct colour colour) {
	struct text text = text_fit(string, type, (struct size){box.width, box.height});
	text_draw(cairo, text, box, colour);
	return !text.is_cut;
}

void text_prepare(const char *font) {
	struct type type = {.font = font, .size_px = 16, .is_bold = true};
	PangoLayout *layout = text_fit(translate("Menu"), type, (struct size){1000, 1000}).layout;
	if (pango_layout_get_unknown_glyphs_count(layout) > 0) {
		g_printerr(
			"tapbooth-panel: no font has this language's letters; install fonts-dejavu-core, "
			"or fonts-noto-cjk for Japanese\n");
	}
	g_object_unref(layout);
}
