/* Changes some settings in the text of an INI file, and leaves every other line as it is. */
#pragma once

#include "clerk/ini.h"
#include "config/layers.h"

/* `claim`, unless NULL, becomes the first line, in place of our own headings. Free the result. */
struct text rewrite(struct text old, const json_object *edit, const char *claim);
