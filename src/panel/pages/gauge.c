#include "panel/pages/gauge.h"

#include <math.h>

#include "panel/base/language.h"

struct widget gauge_widget(
	const struct page_context *context, enum gauge_kind kind, char words[GAUGE_WORDS_MAX]) {
	static const char *const labels[GAUGE_COUNT] = {[GAUGE_VOLUME] = N_("Volume"),
		[GAUGE_BRIGHTNESS] = N_("Brightness"),
		[GAUGE_BATTERY] = N_("Battery")};
	const struct gauge *gauge = &context->state->gauges[kind];
	snprintf(
		words, GAUGE_WORDS_MAX, "%d%%%s", gauge->percent, gauge->is_charging ? ", charging" : "");
	return (struct widget){.kind = WIDGET_VALUE,
		.label = labels[kind],
		.detail = kind == GAUGE_VOLUME && gauge->percent == 0 ? N_("Off") : words,
		.tone = TONE_QUIET,
		.gauge = {0, 0, fmin(1, gauge->percent / 100.0), 1}};
}
