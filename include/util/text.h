/* Text that others chose: a title, a path, a device's name. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The length of the first character, or 0 if the bytes are not UTF-8. */
size_t utf8_length(const char *bytes);
/* Replaces control characters and what is not UTF-8, in place. */
void make_printable(char *text);
bool starts_with_no_break_space(const char *text);
/* Takes blanks off both ends, in place. */
char *trim(char *text);
