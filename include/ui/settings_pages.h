/* The settings: a page of topics, a page of each topic's options, and one of an option's values. */
#pragma once

#include "ui/menu.h"

/* Opens the values of the touch mode, straight from the menu. */
void settings_open_modes(struct menu *menu);
const char *settings_mode_words(enum mode mode);
