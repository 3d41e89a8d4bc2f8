/* inih reads each line by itself, so that a damaged one has a number and costs no other. */
#include "storage/ini.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "config/value.h"
#include "util/memory.h"

enum { INIH_LINE_BYTES = 180 }; // its buffer holds only the start of a long line

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const char SYNTAX[] = "expected [section], key = value, or a # comment";

struct file_text ini_load(const char *path, bool may_wait, struct config_error *error) {
	// Opening never waits, or a FIFO with no writer would hang.
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	bool ready = fd >= 0 && (!may_wait || fcntl(fd, F_SETFL, 0) == 0);
	FILE *file = ready ? fdopen(fd, "r") : NULL;
	struct file_text text = {.bytes = allocate(INI_FILE_MAX_BYTES + 2)};
	text.size = file ? fread(text.bytes, 1, INI_FILE_MAX_BYTES + 1, file) : 0;
	bool valid = file && !ferror(file);
	if (!valid) {
		config_fail(error, "%s: cannot read: %s", path,
			errno == EAGAIN ? "its writer has not finished" : strerror(errno));
	} else if (text.size > INI_FILE_MAX_BYTES) {
		valid = config_fail(error, "%s: the file is too large; expected at most 1 MiB", path);
	}
	if (file) {
		fclose(file);
	} else if (fd >= 0) {
		close(fd);
	}
	if (!valid) {
		free(text.bytes);
		return (struct file_text){0};
	}
	return text;
}

/* As in [control fire]. */
struct header {
	char section[FIELD_KEY_MAX], label[FIELD_KEY_MAX];
};

struct scanner {
	struct header header;
	char name[INIH_LINE_BYTES + 1];
	char key[2 * FIELD_KEY_MAX + INIH_LINE_BYTES + 1];
	char line[CONFIG_LINE_MAX_BYTES + 1];
};

static int take_header(void *data, const char *text, const char *name, const char *value) {
	struct header *header = data;
	char words[FIELD_KEY_MAX];
	snprintf(words, sizeof words, "%s", text);
	char *rest = trim(words);
	snprintf(header->section, sizeof header->section, "%s", strsep(&rest, " \t"));
	snprintf(header->label, sizeof header->label, "%s", rest ? trim(rest) : "");
	return true;
}

static int take_name(void *data, const char *header, const char *name, const char *value) {
	struct scanner *scanner = data;
	snprintf(scanner->name, sizeof scanner->name, "%s", name);
	const char *label = scanner->header.label;
	snprintf(scanner->key, sizeof scanner->key, "%s.%s%s%s", scanner->header.section, label,
		label[0] ? "." : "", name);
	return true;
}

/* inih tells of a section only with an entry in it. */
static bool read_header(struct scanner *scanner, const char *header, const char *ending) {
	char text[INIH_LINE_BYTES + 8];
	snprintf(text, sizeof text, "%.*s%s\na=", INIH_LINE_BYTES, header, ending);
	struct header read = {0};
	bool valid = ini_parse_string(text, take_header, &read) == 0;
	if (valid) {
		scanner->header = read;
	}
	return valid;
}

static void read_line(struct scanner *scanner, char *text, struct ini_line *line) {
	if (text[0] == '[') {
		line->kind = read_header(scanner, text, "") ? INI_HEADER : INI_DAMAGED;
		// The lines under a header that has lost its bracket are not those of the section before.
		if (line->kind == INI_DAMAGED && isalpha((unsigned char)text[1])) {
			read_header(scanner, text, "]");
		}
		return;
	}
	char start[INIH_LINE_BYTES + 1];
	snprintf(start, sizeof start, "%.*s", INIH_LINE_BYTES, text);
	char *sign = strpbrk(text, "=:");
	scanner->key[0] = '\0';
	if (sign && ini_parse_string(start, take_name, scanner) == 0 && scanner->key[0]) {
		line->kind = INI_ENTRY;
		line->value = trim(closing_quote(sign + 1) ? sign + 1 : cut_comment(sign + 1, ';'));
	}
}

/* `length` is without the line's ending. */
static void classify(struct scanner *scanner, struct ini_line *line, size_t length) {
	const char *start = line->bytes;
	const char *end = start + length;
	start += strncmp(start, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? 3 : 0;
	start += strspn(start, " \t\f\v");
	while (end > start && isspace((unsigned char)end[-1])) {
		end--;
	}
	bool is_long = end - start > CONFIG_LINE_MAX_BYTES;
	*(char *)mempcpy(scanner->line, start, is_long ? 1 : (size_t)(end - start)) = '\0';
	char *text = trim(scanner->line);
	if (memchr(line->bytes, '\0', length)) {
		line->damage = "found a NUL byte; expected UTF-8 text, not UTF-16 or binary";
	} else if (!text[0]) {
		line->kind = INI_BLANK;
	} else if (text[0] == '#' || text[0] == ';') {
		line->kind = INI_COMMENT;
	} else if (is_long) {
		line->damage = "the line is too long; expected at most 8192 bytes";
	} else {
		read_line(scanner, text, line);
	}
}

bool ini_each(struct file_text text, ini_visitor *visit, void *data) {
	struct scanner scanner = {0};
	const char *end = text.bytes + text.size;
	int number = 0;
	for (const char *start = text.bytes; start < end;) {
		const char *stop = start;
		while (stop < end && *stop != '\r' && *stop != '\n') {
			stop++;
		}
		size_t ending = stop[0] == '\r' && stop[1] == '\n' ? 2 : stop < end;
		struct ini_line line = {.kind = INI_DAMAGED,
			.number = ++number,
			.bytes = start,
			.size = (size_t)(stop - start) + ending,
			.section = scanner.header.section,
			.name = scanner.name,
			.key = scanner.key,
			.damage = SYNTAX};
		classify(&scanner, &line, (size_t)(stop - start));
		if (!visit(data, &line)) {
			return false;
		}
		start += line.size;
	}
	return true;
}
