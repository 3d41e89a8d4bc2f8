/* The languages that the public kiosk's owner offers, as a row of the legend. */
#pragma once

#include "panel/base/page.h"

bool languages_are_offered(const struct page_context *context);
void languages_list(struct sheet *sheet, const struct page_context *context, struct rect row_px);
