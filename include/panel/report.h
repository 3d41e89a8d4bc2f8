/* The panel's part of the replies to the socket's `controls` and `legend`. */
#pragma once

#include <json.h>

#include "panel/desk.h"

json_object *report_desk(const struct desk *desk);
