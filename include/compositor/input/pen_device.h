/* A tablet, whose tools are all taken for one pen. */
#pragma once

#include "compositor/input/device.h"

void pen_device_attach(struct device *device);
