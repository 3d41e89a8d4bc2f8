/* --check-config and --print-config. */
#pragma once

#include <stdio.h>

#include "config/config.h"

/* Fails on a warning, and on controls that do not fit the screen. */
bool describe_check(const struct config *config, struct config_error *error);
/* Writes INI that reads back as the same settings. */
void describe_print(const struct config *config, FILE *stream);
