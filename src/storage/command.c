#include "storage/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wordexp.h>

#include "config/value.h"

const char *base_name(const char *path) {
	const char *name = path + strlen(path);
	while (name > path && name[-1] != '/' && name[-1] != '\\') {
		name--;
	}
	return name;
}

static bool is_program_file(const char *path) {
	struct stat status;
	return stat(path, &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & 0111);
}

bool command_find_program(const char *word, char path[PATH_MAX]) {
	if (strchr(word, '/')) {
		snprintf(path, PATH_MAX, "%s", word);
		return is_program_file(path);
	}
	for (const char *folder = getenv("PATH"); folder && *folder;) {
		size_t length = strcspn(folder, ":");
		snprintf(path, PATH_MAX, "%.*s%s%s", (int)length, folder, length ? "/" : "./", word);
		if (is_program_file(path)) {
			return true;
		}
		folder += length + (folder[length] == ':');
	}
	return false;
}

static bool starts_program(const char *text, size_t length) {
	char word[PATH_MAX];
	char unused[PATH_MAX];
	snprintf(word, sizeof word, "%.*s", (int)length, text);
	return command_find_program(word, unused);
}

/* The quotes of "/opt/my game" are the shell's and stay. Those of "openttd -f" are ours. */
void command_unquote(char *text, bool starts_with_program) {
	const char *quote = closing_quote(text);
	const char *inside = text + 1;
	size_t length = quote ? (size_t)(quote - inside) : 0;
	if (quote &&
		(length == 0 || !starts_with_program ||
			(starts_program(inside, strcspn(inside, " \"")) && !starts_program(inside, length)))) {
		memmove(text, inside, length);
		text[length] = '\0';
	}
}

bool command_check(const char *text, struct config_error *error) {
	wordexp_t words;
	if (wordexp(text, &words, WRDE_NOCMD) != 0) {
		return config_fail(error,
			"expected a program and its arguments, with closed quotes and no | & ; < > ( ) { } or `");
	}
	wordfree(&words);
	return true;
}
