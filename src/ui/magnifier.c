#include "ui/magnifier.h"

#include <math.h>

#include "ui/menu.h"

// In units.
static const double BUTTON = 10.5;
static const double MAP_WIDTH = 25;
static const double MAP_HEIGHT = 16;
static const double PADDING = 0.9;
static const double FACTOR_WIDTH = 7;

static const struct rect WHOLE = {0, 0, 1, 1};

static bool zooms(const struct menu *menu) {
	return menu->magnifier.is_on && menu_settings(menu)->magnifier.form == MAGNIFIER_ZOOM;
}

static double bar_height_px(const struct menu *menu, const struct screen *screen) {
	return ((zooms(menu) ? MAP_HEIGHT : BUTTON) + 2 * PADDING) * widget_unit_px(screen);
}

void magnifier_frame(
	const struct menu *menu, const struct screen *screen, struct framing *framing) {
	if (zooms(menu)) {
		framing->covered_px = bar_height_px(menu, screen);
		framing->zoom = menu_settings(menu)->magnifier.factor;
		framing->focus = menu->magnifier.focus;
	}
}

/* It starts on the pointer, which is where the last tap was. */
void magnifier_toggle(struct menu *menu) {
	sheet_let_go(&menu->bar, menu);
	menu->magnifier.is_on = !menu->magnifier.is_on;
	menu->magnifier.focus =
		rect_map(menu_screen(menu)->game_px, WHOLE, filter_pointer(menu->subjects.filter));
}

/* The bar */

static struct rect bar_px(const struct menu *menu) {
	const struct screen *screen = menu_screen(menu);
	struct rect room = menu_framing(menu, screen).room_px;
	double unit = widget_unit_px(screen);
	double width = fmin(screen->output_px.width,
		(4 * BUTTON + FACTOR_WIDTH + (zooms(menu) ? MAP_WIDTH : 0) + 2 * PADDING) * unit);
	double height = bar_height_px(menu, screen);
	double top = menu->magnifier.is_at_top && !zooms(menu) ? room.y : room.y + room.height - height;
	return (struct rect){(screen->output_px.width - width) / 2, top, width, height};
}

static struct rect map_px(const struct menu *menu) {
	double unit = widget_unit_px(menu_screen(menu));
	struct rect map = rect_inset(bar_px(menu), PADDING * unit);
	map.width -= (4 * BUTTON + FACTOR_WIDTH) * unit;
	return map;
}

/* The part of the picture that shows, in fractions of it. */
static struct rect shown_part(const struct menu *menu) {
	const struct screen *screen = menu_screen(menu);
	struct rect room = menu_framing(menu, screen).room_px;
	return rect_intersection(WHOLE, rect_map_rect(screen->picture_px, WHOLE, room));
}

/* A finger on the part that shows drags it from where it is. Elsewhere it fetches it. */
static void touch_map(
	struct menu *menu, const struct sheet_finger *finger, enum touch_phase phase) {
	struct magnifier *magnifier = &menu->magnifier;
	struct rect map = rect_inset(map_px(menu), widget_unit_px(menu_screen(menu)));
	struct point at = rect_map(map, WHOLE, finger->output_px);
	if (phase == TOUCH_DOWN) {
		struct rect room = menu_framing(menu, menu_screen(menu)).room_px;
		struct point middle = rect_map(menu_screen(menu)->picture_px, WHOLE, rect_centre(room));
		magnifier->grip =
			rect_contains(shown_part(menu), at) ? point_sub(middle, at) : (struct point){0, 0};
	}
	if (phase == TOUCH_DOWN || phase == TOUCH_MOVE) {
		at = point_add(at, magnifier->grip);
		magnifier->focus = (struct point){clamp(at.x, 0, 1), clamp(at.y, 0, 1)};
	}
}

static void change_factor(struct menu *menu, int by) {
	char text[32];
	double factor = round(menu_settings(menu)->magnifier.factor) + by;
	snprintf(text, sizeof text, "%g", clamp(factor, MAGNIFIER_LEAST, MAGNIFIER_MOST));
	menu_set(menu, "magnifier.factor", text);
}

static void change_form(struct menu *menu, int unused) {
	menu_set(menu, "magnifier.form", zooms(menu) ? "loupe" : "zoom");
}

static void turn_off(struct menu *menu, int unused) {
	magnifier_toggle(menu);
}

void magnifier_list(struct menu *menu) {
	struct rect seen_px = filter_lens(menu->subjects.filter).from_px;
	if (!rect_empty(seen_px) && rect_overlaps(seen_px, bar_px(menu))) {
		menu->magnifier.is_at_top = seen_px.y > menu_screen(menu)->output_px.height / 4;
	}
	double unit = widget_unit_px(menu_screen(menu));
	double factor = menu_settings(menu)->magnifier.factor;
	struct rect cell = rect_inset(bar_px(menu), PADDING * unit);
	sheet_add(&menu->bar, (struct widget){.kind = WIDGET_CARD, .area_px = bar_px(menu)});
	if (zooms(menu)) {
		sheet_add(&menu->bar,
			(struct widget){.kind = WIDGET_AREA,
				.area_px = map_px(menu),
				.family = "magnifier",
				.name = "move",
				.icon = ICON_MAP,
				.gauge = shown_part(menu),
				.touched = touch_map});
		cell.x += map_px(menu).width;
	}
	char times[32];
	snprintf(times, sizeof times, "%g×", factor);
	struct widget buttons[] = {
		{.name = "less",
			.icon = ICON_SUBTRACT,
			.disabled = factor <= MAGNIFIER_LEAST,
			.tapped = change_factor,
			.index = -1},
		{.label = times, .tone = TONE_BARE},
		{.name = "more",
			.icon = ICON_ADD,
			.disabled = factor >= MAGNIFIER_MOST,
			.tapped = change_factor,
			.index = 1},
		{.name = zooms(menu) ? "loupe" : "zoom",
			.label = zooms(menu) ? "Loupe" : "Zoom",
			.icon = zooms(menu) ? ICON_LOUPE : ICON_MAGNIFIER,
			.tapped = change_form},
		{.name = "close", .icon = ICON_CLOSE, .tapped = turn_off},
	};
	for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++) {
		cell.width = (buttons[i].tapped ? BUTTON : FACTOR_WIDTH) * unit;
		buttons[i].kind = WIDGET_BUTTON;
		buttons[i].family = "magnifier";
		buttons[i].area_px = cell;
		sheet_add(&menu->bar, buttons[i]);
		cell.x += cell.width;
	}
}

/* The loupe */

void magnifier_draw_loupe(struct sprite *frame, const struct easel *easel) {
	struct lens lens = filter_lens(easel->filter);
	if (rect_empty(lens.to_px)) {
		sprite_clear(frame);
		return;
	}
	if (!frame->node) {
		double rim_px = easel_px(easel, 0.9);
		struct rect glass = square_around((struct point){0, 0}, lens.to_px.width / 2);
		cairo_t *cairo = sprite_begin(easel, rect_inset(glass, -2 * rim_px));
		// The rim is thick enough to hide the picture's square corners.
		paint_outline(cairo, glass, 1.5 * rim_px);
		paint_line(cairo, ACCENT, rim_px);
		for (int quarter = 0; quarter < 4; quarter++) {
			cairo_move_to(cairo, easel_px(easel, 1.2), 0);
			cairo_line_to(cairo, easel_px(easel, 4), 0);
			paint_line(cairo, ACCENT, fmax(1, easel_px(easel, 0.3)));
			cairo_rotate(cairo, M_PI_2);
		}
		sprite_show(frame, easel, cairo, 1);
	}
	sprite_centre_on(frame, easel, rect_centre(lens.to_px));
}
