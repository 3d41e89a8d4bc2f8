/* A bar on a dialog of the game's, with the button that a desktop's frame would have. */
#include <math.h>

#include "panel/pages/pages.h"

static const double SIDE = 9.5; // in units

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	const struct screen *screen = context->screen;
	struct rect dialog_px = rect_intersection(context_output_px(context),
		rect_map_rect(screen->game_px, screen->picture_px, context->state->dialog_game_px));
	double side_px = SIDE * context_unit_px(context);
	struct rect button_px = {
		dialog_px.x + dialog_px.width - side_px, dialog_px.y - side_px, side_px, side_px};
	if (button_px.y >= 0) {
		sheet_add(sheet,
			(struct widget){.kind = WIDGET_CARD,
				.area_px = {dialog_px.x, button_px.y, dialog_px.width, side_px}});
	} else { // beside it, or failing that on its corner
		button_px.x = fmin(dialog_px.x + dialog_px.width, screen->output_px.width - side_px);
		button_px.y = dialog_px.y;
	}
	sheet_add(sheet,
		(struct widget){.area_px = button_px,
			.family = "dialog",
			.name = "close",
			.icon = ICON_CLOSE,
			.tapped = run_request,
			.index = REQUEST_CLOSE_DIALOG});
}

const struct page DIALOG_BAR_PAGE = {.route = "menu", .list = list};
