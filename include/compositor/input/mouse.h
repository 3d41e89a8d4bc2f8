/* A mouse, which may be told to act as a finger. */
#pragma once

#include "compositor/input/device.h"

void mouse_attach(struct device *device);
/* Only a touchpad has any. */
void mouse_apply_settings(const struct device *device);
void mouse_release_buttons(struct device *device);
