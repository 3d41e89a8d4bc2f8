/* Finds the matrix that brings a touchscreen's touches to where the fingers are. */
#pragma once

#include "ctl/ctl.h"

enum outcome calibrate(struct session *session);
