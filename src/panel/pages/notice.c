/* What stands in for a game that has ended or hangs. tapbooth itself takes the tap on Restart. */
#include "panel/base/language.h"
#include "panel/pages/pages.h"

static void list_hang(const struct page_context *context, struct sheet *sheet) {
	struct rect restart = context->state->restart_px;
	struct rect wait = restart;
	wait.x = context->screen->output_px.width - restart.x - restart.width;
	double unit = restart.height / 12;
	struct rect text = {
		wait.x, restart.y - 14 * unit, restart.x + restart.width - wait.x, 13 * unit};
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_CARD,
			.area_px =
				rect_inset((struct rect){text.x, text.y, text.width, 26 * unit}, -2 * unit)});
	sheet_add(sheet,
		(struct widget){.area_px = text,
			.label = N_("The game is not answering"),
			.detail = N_("It may be loading or saving"),
			.tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){.area_px = wait,
			.family = "notice",
			.name = "wait",
			.label = N_("Wait"),
			.tapped = run_request,
			.index = REQUEST_WAIT});
	sheet_add(
		sheet, (struct widget){.area_px = restart, .label = N_("Restart"), .tone = TONE_DANGER});
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	if (context->state->game_hangs) {
		list_hang(context, sheet);
		return;
	}
	struct rect button = context->state->restart_px;
	double unit = button.height / 4;
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_BANNER,
			.area_px = {unit, button.y - 7.5 * unit, context->screen->output_px.width - 2 * unit,
				6.5 * unit},
			.label = context->state->keeps_failing ? N_("The game keeps failing")
												   : N_("The game has ended"),
			.detail = context->state->fate,
			.tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){
			.kind = WIDGET_BANNER, .area_px = button, .label = N_("Restart"), .look = LOOK_LOCKED});
}

const struct page NOTICE_PAGE = {.route = "restart", .claims_only_buttons = true, .list = list};
