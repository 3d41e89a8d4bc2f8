/* The languages that the public kiosk's owner offers, as a row of the legend. */
#pragma once

#include "panel/base/page.h"

bool languages_are_offered(const struct world *world);
void languages_list(struct sheet *sheet, const struct world *world, struct rect row_px);
