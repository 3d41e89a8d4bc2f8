/* A touchscreen. Its timestamps go unused: a host's are on another clock, and all of them wrap. */
#pragma once

#include "compositor/input/device.h"

void touchscreen_attach(struct device *device);
