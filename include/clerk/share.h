/* A game's set-up as one profile, to give to others or to take from them. For tapboothctl. */
#pragma once

#include <json.h>
#include <limits.h>
#include <stdio.h>

#include "config/error.h"

/* Writes it from the replies to `status` and `get`. */
void share_export(const json_object *status, const json_object *settings, FILE *stream);
/*
 * Puts a copy among the user's profiles, at `installed`, without what could run a program, change
 * the machine or take the menu away. Each such line is added to the JSON array `left_out`. Fills
 * `error` on failure.
 */
bool share_import(
	const char *path, char installed[PATH_MAX], json_object *left_out, struct config_error *error);
