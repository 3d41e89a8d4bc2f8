/* tapbooth's command line, which it hands to the clerk unread. */
#pragma once

#include "config/error.h"
#include "session/errand.h"

enum options_verdict { OPTIONS_RUN, OPTIONS_CHECK, OPTIONS_PRINT, OPTIONS_ANSWERED, OPTIONS_WRONG };

/*
 * Fills `sources` with `file`, `profile`, `overrides`, `command` and the facts' `options`. It
 * answers
 * --help and --version itself. For a mistake it fills `error`.
 */
enum options_verdict options_parse(
	const json_object *argv, json_object *sources, struct config_error *error);
