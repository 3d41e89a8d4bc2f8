/* The panel's part of the replies to the socket's `controls` and `legend`. */
#pragma once

#include <json.h>

#include "panel/open_pages.h"

json_object *report_open_pages(const struct open_pages *open_pages);
