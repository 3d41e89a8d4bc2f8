/* What the panel may ask for. */
#pragma once

#include "overlay/overlay.h"
#include "tapbooth-panel-v1-protocol.h"

extern const struct tapbooth_panel_v1_interface panel_requests;
