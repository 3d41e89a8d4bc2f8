/* Runs lines of "VERB [NUMBER...]" from tables of commands. */
#pragma once

#include <stdbool.h>

struct command {
	const char *verb;
	int number_count;
	void (*run)(const double *numbers);
};

/* Each table ends with a NULL verb, and the list of them with NULL. A bad line is fatal. */
void script_run(const struct command *const *tables, const char *line);

/* Reads once, and passes on each line that is now whole. Returns false at the end of input. */
bool script_read(int fd, void (*handle_line)(const char *line));
