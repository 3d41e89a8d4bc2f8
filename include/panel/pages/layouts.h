/* The keyboard layouts that the system has, from xkbregistry, as offers of a setting. */
#pragma once

#include "panel/pages/options.h"

void layouts_offer(const struct settings *settings, struct offers *offers);
void layouts_take(struct outcome *outcome, const struct settings *settings, const char *layout);
/* Of the layout in force. */
void variants_offer(const struct settings *settings, struct offers *offers);
void variants_take(struct outcome *outcome, const struct settings *settings, const char *variant);
