/* A lid or a cover, which puts out the screen under it. */
#pragma once

#include "compositor/input/device.h"

void lid_attach(struct device *device);
