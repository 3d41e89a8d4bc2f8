/* --list-devices. It only reads device nodes, so it works while a kiosk holds the screen. */
#pragma once

#include "core/base/settings.h"

/* Prints each touchscreen and output, and returns an exit status. */
int list_devices(const struct settings *settings);
