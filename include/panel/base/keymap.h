/* The keyboard layout of the settings. It is compiled when first asked for, and then kept. */
#pragma once

#include <xkbcommon/xkbcommon.h>

#include "core/base/settings.h"

/* It lasts until the settings' layout changes. */
struct xkb_keymap *keymap_of(const struct settings *settings);
/* Writes a code's name, as a binding spells it. */
void keymap_code_name(const struct settings *settings, uint16_t code, char name[ACTION_TEXT_MAX]);
/* Whether a layout, such as "ru", has the letters, digits and signs that profiles bind. */
bool layout_has_usual_keys(const char *layout, const char *variant);
