/* Changes some settings in the text of an INI file, and leaves every other line as it is. */
#pragma once

#include "config/layer.h"
#include "storage/ini.h"

/* `claim`, unless NULL, becomes the first line, in place of our own headings. Free the result. */
struct file_text rewrite(struct file_text old, const struct layer *edit, const char *claim);
