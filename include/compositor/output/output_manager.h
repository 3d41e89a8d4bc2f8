/* Lets wlr-randr change the output, by way of the same settings that a file would. */
#pragma once

#include "compositor/output/output.h"
#include "session/configuration.h"

struct output_manager *output_manager_create(
	struct outputs *outputs, struct configuration *configuration);
void output_manager_destroy(struct output_manager *manager);
