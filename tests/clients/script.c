#include "script.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "log.h"

enum { NUMBERS_MAX = 6 };

static const struct command *find_command(
	const struct command *const *tables, const char *verb, size_t length) {
	for (; *tables; tables++) {
		for (const struct command *command = *tables; command->verb; command++) {
			if (strlen(command->verb) == length && strncmp(command->verb, verb, length) == 0) {
				return command;
			}
		}
	}
	die("unknown command: %s", verb);
}

void script_run(const struct command *const *tables, const char *line) {
	size_t verb_length = strcspn(line, " ");
	const struct command *command = find_command(tables, line, verb_length);
	double numbers[NUMBERS_MAX];
	const char *rest = line + verb_length;
	for (int i = 0; i < command->number_count; i++) {
		char *end;
		numbers[i] = strtod(rest, &end);
		if (end == rest) {
			die("expected %d numbers: %s", command->number_count, line);
		}
		rest = end;
	}
	command->run(numbers);
}

bool script_read(int fd, void (*handle_line)(const char *line)) {
	static char pending[4096];
	static size_t length;
	ssize_t count = read(fd, pending + length, sizeof(pending) - length);
	if (count <= 0) {
		return false;
	}
	length += (size_t)count;
	char *line = pending;
	for (char *end; (end = memchr(line, '\n', length)); line = end + 1) {
		*end = '\0';
		length -= (size_t)(end + 1 - line);
		handle_line(line);
	}
	memmove(pending, line, length);
	return true;
}
