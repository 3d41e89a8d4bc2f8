/* Two lines, or a gauge, for a few seconds. It lies clear of the card, and takes no finger. */
#include <math.h>

#include "panel/pages/gauge.h"
#include "panel/pages/pages.h"

static const double HANDLE_MM = 6.5; // the depth of the menu's handle, and a gap

/* Beside the menu's handle, with an arrow that shows the way to slide. */
static void point_at_menu(struct widget *widget, const struct page_context *context) {
	static const enum icon arrows[] = {[DIRECTION_LEFT] = ICON_ARROW_RIGHT,
		[DIRECTION_RIGHT] = ICON_ARROW_LEFT,
		[DIRECTION_UP] = ICON_ARROW_DOWN,
		[DIRECTION_DOWN] = ICON_ARROW_UP};
	struct point inwards = direction_inwards(context->settings->menu.side);
	struct rect room =
		rect_inset(context_output_px(context), HANDLE_MM * context->screen->px_per_mm);
	struct rect *area = &widget->area_px;
	area->width = fmin(area->width, room.width);
	area->height = 20 * context_unit_px(context);
	area->x = room.x + (room.width - area->width) * (1 - inwards.x) / 2;
	area->y = room.y + (room.height - area->height) * (1 - inwards.y) / 2;
	widget->icon = arrows[context->settings->menu.side];
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct message *message = &context->state->message;
	char words[GAUGE_WORDS_MAX];
	struct widget widget = {
		.label = message->title, .detail = message->detail, .look = LOOK_LOCKED};
	if (message->gauge != GAUGE_COUNT) {
		widget = gauge_widget(context, message->gauge, words);
	}
	double output_px = context->screen->output_px.width;
	double unit = context_unit_px(context);
	double width = fmin(output_px, clamp(output_px - 73 * unit, 50 * unit, 70 * unit));
	double margin = fmin(2 * unit, output_px - width);
	bool is_left = context->settings->menu.side == DIRECTION_RIGHT;
	bool has_notice = !rect_empty(context->state->restart_px); // whose title is at the top
	double top = has_notice ? context->screen->output_px.height - 15 * unit : 2 * unit;
	widget.area_px =
		(struct rect){is_left ? margin : output_px - width - margin, top, width, 13 * unit};
	if (message->points_at_menu) {
		point_at_menu(&widget, context);
	}
	sheet_add(sheet, widget);
}

const struct page MESSAGE_PAGE = {.list = list};
