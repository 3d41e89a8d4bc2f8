/* A touchscreen. */
#pragma once

#include "compositor/input/device.h"

void touchscreen_attach(struct device *device);
