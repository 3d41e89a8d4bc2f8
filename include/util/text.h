/* Text that others chose: a title, a path, a device's name. */
#pragma once

/* Replaces control characters, in place. */
void make_printable(char *text);
