/* Volume, brightness or battery, as a widget. */
#pragma once

#include "panel/base/widget.h"

enum { GAUGE_WORDS_MAX = 32 };

/* Its label, its level in words and its bar. `words` must last as long as the widget. */
struct widget gauge_widget(
	const struct page_context *context, enum gauge_kind kind, char words[GAUGE_WORDS_MAX]);
