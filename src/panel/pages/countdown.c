/* Asks a visitor whether they are still there. Any touch says so, and tapbooth sees that itself. */
#include <stdio.h>

#include "panel/base/language.h"
#include "panel/pages/pages.h"

static struct outcome stay(const struct press *press) {
	return (struct outcome){0};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	double unit = context_unit_px(context);
	struct rect output = context_output_px(context);
	struct rect card = {.width = MIN(90 * unit, output.width), .height = 40 * unit};
	card.x = (output.width - card.width) / 2;
	card.y = (output.height - card.height) / 2;
	struct rect inside = rect_inset(card, 3 * unit);
	char detail[64];
	snprintf(detail, sizeof detail, "The game starts again in %d s", context->state->countdown_s);
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = card});
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_BANNER,
			.area_px = {inside.x, inside.y, inside.width, 19 * unit},
			.label = N_("Are you still there?"),
			.detail = detail,
			.tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_BANNER,
			.area_px = {inside.x, inside.y + 21 * unit, inside.width, 13 * unit},
			.family = "notice",
			.name = "stay",
			.label = N_("Touch to play on"),
			.look = LOOK_LOCKED,
			.tapped = stay});
}

const struct page COUNTDOWN_PAGE = {.route = "countdown", .is_modal = true, .list = list};
