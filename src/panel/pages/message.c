/* Two lines, or a gauge, for a few seconds. It lies clear of the card, and takes no finger. */
#include <math.h>

#include "panel/pages/gauge.h"
#include "panel/pages/pages.h"

static void list(const void *self, const struct world *world, struct sheet *sheet) {
	const struct message *message = &world->state->message;
	char words[GAUGE_WORDS_MAX];
	struct widget widget = {
		.label = message->title, .detail = message->detail, .look = LOOK_LOCKED};
	if (message->gauge != GAUGE_COUNT) {
		widget = gauge_widget(world, message->gauge, words);
	}
	double output_px = world->screen->output_px.width;
	double unit = world_unit_px(world);
	double width = fmin(output_px, clamp(output_px - 73 * unit, 50 * unit, 70 * unit));
	double margin = fmin(2 * unit, output_px - width);
	bool is_left = world->settings->menu.side == DIRECTION_RIGHT;
	bool has_notice = !rect_empty(world->state->restart_px); // whose title is at the top
	double top = has_notice ? world->screen->output_px.height - 15 * unit : 2 * unit;
	widget.area_px =
		(struct rect){is_left ? margin : output_px - width - margin, top, width, 13 * unit};
	sheet_add(sheet, widget);
}

const struct page MESSAGE_PAGE = {.list = list};
