/* Commands as settings spell them, and the programs that their words name. */
#pragma once

#include <limits.h>

#include "config/error.h"

/* Finds the file that a shell would run for that word. */
bool command_find_program(const char *word, char path[PATH_MAX]);
/* Takes off double quotes around the whole text, unless they are a shell's around one program. */
void command_unquote(char *text, bool starts_with_program);
/* Fills `error` if a shell's rules cannot make words of it. */
bool command_check(const char *text, struct config_error *error);

/* What follows the last slash or backslash. */
const char *base_name(const char *path);
