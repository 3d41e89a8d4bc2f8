/* The magnifier's bar, and the zoom that it steers. */
#include <math.h>

#include "panel/base/language.h"
#include "panel/pages/pages.h"

// In units.
static const double BUTTON = 10.5;
static const double MAP_WIDTH = 25;
static const double MAP_HEIGHT = 16;
static const double PADDING = 0.9;
static const double FACTOR_WIDTH = 7;

static const struct rect WHOLE = {0, 0, 1, 1};

struct magnifier {
	bool is_at_top;     // its bar, which has made way for the loupe
	struct point focus; // as in struct framing
	struct point grip;  // from the finger on the bar's map to the focus
};

static bool zooms(const struct page_context *context) {
	return context->settings->magnifier.form == MAGNIFIER_ZOOM;
}

static struct rect bar_px(const struct magnifier *magnifier, const struct page_context *context) {
	struct rect room = context->state->room_px;
	double output_px = context->screen->output_px.width;
	double unit = context_unit_px(context);
	double width = fmin(output_px,
		(4 * BUTTON + FACTOR_WIDTH + (zooms(context) ? MAP_WIDTH : 0) + 2 * PADDING) * unit);
	double height = ((zooms(context) ? MAP_HEIGHT : BUTTON) + 2 * PADDING) * unit;
	double top = magnifier->is_at_top && !zooms(context) ? room.y : room.y + room.height - height;
	return (struct rect){(output_px - width) / 2, top, width, height};
}

static struct rect map_px(const struct magnifier *magnifier, const struct page_context *context) {
	double unit = context_unit_px(context);
	struct rect map = rect_inset(bar_px(magnifier, context), PADDING * unit);
	map.width -= (4 * BUTTON + FACTOR_WIDTH) * unit;
	return map;
}

/* The part of the picture that shows, in fractions of it. */
static struct rect shown_part(const struct page_context *context) {
	if (rect_empty(context->screen->picture_px)) {
		return WHOLE;
	}
	return rect_intersection(
		WHOLE, rect_map_rect(context->screen->picture_px, WHOLE, context->state->room_px));
}

/* A finger on the part that shows drags it from where it is. Elsewhere it fetches it. */
static struct outcome touch_map(const struct press *press) {
	struct magnifier *magnifier = press->self;
	const struct page_context *context = press->context;
	struct rect map = rect_inset(map_px(magnifier, context), context_unit_px(context));
	struct point at = rect_map(map, WHOLE, press->output_px);
	if (press->phase == TOUCH_DOWN) {
		struct point middle =
			rect_map(context->screen->picture_px, WHOLE, rect_centre(context->state->room_px));
		magnifier->grip =
			rect_contains(shown_part(context), at) ? point_sub(middle, at) : (struct point){0, 0};
	}
	if (press->phase == TOUCH_DOWN || press->phase == TOUCH_MOVE) {
		at = point_add(at, magnifier->grip);
		magnifier->focus = (struct point){clamp(at.x, 0, 1), clamp(at.y, 0, 1)};
	}
	return (struct outcome){0};
}

static struct outcome change_factor(const struct press *press) {
	char text[32];
	double factor = round(press->context->settings->magnifier.factor) + press->index;
	snprintf(text, sizeof text, "%g", clamp(factor, MAGNIFIER_LEAST, MAGNIFIER_MOST));
	struct outcome outcome = {0};
	outcome_set(&outcome, "magnifier.factor", text);
	return outcome;
}

static struct outcome change_form(const struct press *press) {
	struct outcome outcome = {0};
	outcome_set(&outcome, "magnifier.form", zooms(press->context) ? "loupe" : "zoom");
	return outcome;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	double unit = context_unit_px(context);
	double factor = context->settings->magnifier.factor;
	struct rect cell = rect_inset(bar_px(self, context), PADDING * unit);
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = bar_px(self, context)});
	if (zooms(context)) {
		sheet_add(sheet,
			(struct widget){.kind = WIDGET_AREA,
				.area_px = map_px(self, context),
				.family = "magnifier",
				.name = "move",
				.icon = ICON_MAP,
				.gauge = shown_part(context),
				.touched = touch_map});
		cell.x += map_px(self, context).width;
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
		{.name = zooms(context) ? "loupe" : "zoom",
			.label = zooms(context) ? N_("Loupe") : N_("Zoom"),
			.icon = zooms(context) ? ICON_LOUPE : ICON_MAGNIFIER,
			.tapped = change_form},
		{.name = "close", .icon = ICON_CLOSE, .tapped = go_out},
	};
	for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
		cell.width = (buttons[i].tapped ? BUTTON : FACTOR_WIDTH) * unit;
		buttons[i].family = "magnifier";
		buttons[i].area_px = cell;
		sheet_add(sheet, buttons[i]);
		cell.x += cell.width;
	}
}

/* It starts on the pointer, which is where the last tap was. */
static void enter(void *self, const struct page_context *context, const char *subject) {
	struct magnifier *magnifier = self;
	if (!rect_empty(context->screen->game_px)) {
		magnifier->focus =
			rect_map(context->screen->game_px, WHOLE, context->state->pointer_game_px);
	}
}

static void follow(void *self, const struct page_context *context) {
	struct magnifier *magnifier = self;
	struct rect seen_px = context->state->lens.from_px;
	if (!rect_empty(seen_px) && rect_overlaps(seen_px, bar_px(magnifier, context))) {
		magnifier->is_at_top = seen_px.y > context->screen->output_px.height / 4;
	}
}

static void frame(const void *self, const struct page_context *context, struct panel_view *view) {
	const struct magnifier *magnifier = self;
	view->has_magnifier = true;
	if (zooms(context)) {
		view->covered_px = bar_px(magnifier, context).height;
		view->zoom = context->settings->magnifier.factor;
		view->focus = magnifier->focus;
	}
}

const struct page MAGNIFIER_PAGE = {.route = "magnifier",
	.size = sizeof(struct magnifier),
	.list = list,
	.enter = enter,
	.follow = follow,
	.frame = frame};
