/* The marks that `tapboothctl calibrate` shows in turn. A touch counts wherever it lands. */
#include <math.h>

#include "panel/base/language.h"
#include "panel/pages/pages.h"

// Fractions of the output. A touchscreen that is offset may not reach its rim.
static const struct point PLACES[] = {{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}, {0.5, 0.5}};

struct marks {
	size_t touched_count;
	char answer[ANSWER_MAX]; // for each mark, its X and Y and then those of the touch
};

static struct point mark_px(const struct marks *marks, const struct page_context *context) {
	struct size output = context->screen->output_px;
	struct point place = PLACES[MIN(marks->touched_count, G_N_ELEMENTS(PLACES) - 1)];
	return (struct point){round(place.x * output.width), round(place.y * output.height)};
}

static struct outcome touch(const struct press *press) {
	struct marks *marks = press->self;
	if (press->phase != TOUCH_UP || marks->touched_count == G_N_ELEMENTS(PLACES)) {
		return (struct outcome){0};
	}
	struct point mark = mark_px(marks, press->context);
	size_t used = strlen(marks->answer);
	snprintf(marks->answer + used, sizeof marks->answer - used, "%.0f %.0f %.0f %.0f ", mark.x,
		mark.y, press->landing_px.x, press->landing_px.y);
	bool is_last = ++marks->touched_count == G_N_ELEMENTS(PLACES);
	return (struct outcome){.answer = is_last ? marks->answer : NULL};
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct rect all = context_output_px(context);
	struct point mark = mark_px(self, context);
	double unit = context_unit_px(context);
	sheet_add(sheet, (struct widget){.kind = WIDGET_CARD, .area_px = all, .tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){.area_px = {0, 0.28 * all.height, all.width, 0.14 * all.height},
			.label = N_("Touch the middle of the mark"),
			.tone = TONE_BARE});
	sheet_add(sheet,
		(struct widget){.area_px = all,
			.family = "calibrate",
			.name = "screen",
			.tone = TONE_BARE,
			.look = LOOK_RESTING,
			.touched = touch});
	sheet_add(sheet,
		(struct widget){.kind = WIDGET_KEY,
			.area_px = {mark.x - 6 * unit, mark.y - 6 * unit, 12 * unit, 12 * unit},
			.family = "calibrate",
			.name = "mark",
			.icon = ICON_AIM,
			.look = LOOK_LOCKED,
			.touched = touch});
}

const struct page MARKS_PAGE = {.route = "question", .size = sizeof(struct marks), .list = list};
