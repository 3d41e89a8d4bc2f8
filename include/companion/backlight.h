/* The screen's brightness. It is read from sysfs and set through logind, which needs no privilege.
 */
#pragma once

#include "companion/bus.h"
#include "companion/link.h"

struct backlight {
	const struct link *link;
	const char *class_folder;
	struct service session;
};

void backlight_init(struct backlight *backlight, const struct link *link, const char *class_folder);
/* Tells tapbooth its level. */
void backlight_tell(const struct backlight *backlight);
/* It never goes out altogether, or the way back could not be seen. */
void backlight_step(const struct backlight *backlight, int by_percent);
