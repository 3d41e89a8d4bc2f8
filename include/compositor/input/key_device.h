/* A device with keys. */
#pragma once

#include "compositor/input/device.h"

void key_device_attach(struct device *device);
bool key_device_holds_either(const struct device *device, uint16_t left, uint16_t right);
