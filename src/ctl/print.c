/* Replies and events, for people and for programs. */
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "ctl/ctl.h"

/* A title or a name must not be able to steer the terminal, or forge a line. */
static void print_safely(FILE *stream, const char *text) {
	for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
		bool is_c1 = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0;
		if (is_c1 || *byte < 0x20 || *byte == 0x7f) {
			byte += is_c1;
			fprintf(stream, "\\x%02x", *byte);
		} else {
			putc(*byte, stream);
		}
	}
}

enum outcome complain(const char *format, ...) {
	char text[2048];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	fputs("tapboothctl: ", stderr);
	print_safely(stderr, text);
	putc('\n', stderr);
	return OUTCOME_ERROR;
}

/* Anything on one line: a list as "a, b", an object as "key=value key=value". */
static void print_value(json_object *value) {
	const char *gap = "";
	if (json_object_is_type(value, json_type_object)) {
		json_object_object_foreach (value, key, field) {
			printf("%s%s=", gap, key);
			print_value(field);
			gap = " ";
		}
	} else if (json_object_is_type(value, json_type_array) && json_object_array_length(value)) {
		for (size_t i = 0; i < json_object_array_length(value); i++) {
			fputs(gap, stdout);
			print_value(json_object_array_get_idx(value, i));
			gap = ", ";
		}
	} else {
		bool is_none = !value || json_object_is_type(value, json_type_array);
		print_safely(stdout, is_none ? "none" : json_object_get_string(value));
	}
}

static void print_row(const char *left, int left_width, const char *right) {
	print_safely(stdout, left);
	printf("%*s", (int)fmax(1, left_width - (int)strlen(left)), "");
	print_safely(stdout, right);
	putchar('\n');
}

void print_usage_row(const struct usage *usage) {
	char left[64];
	snprintf(left, sizeof(left), "  %s %s", usage->name, usage->arguments);
	print_row(left, 34, usage->summary);
}

static void print_table(const json_object *rows) {
	for (size_t i = 0; i < json_object_array_length(rows); i++) {
		json_object *row = json_object_array_get_idx(rows, i);
		if (*get_text(row, "summary")) {
			print_usage_row(&(struct usage){
				get_text(row, "name"), get_text(row, "arguments"), get_text(row, "summary")});
		} else if (*get_text(row, "input")) {
			print_row(get_text(row, "input"), 28, get_text(row, "effect"));
		} else {
			print_value(row);
			putchar('\n');
		}
	}
}

static void print_settings(json_object *settings) {
	json_object_object_foreach (settings, key, value) {
		print_safely(stdout, key);
		print_row(" =", 0, json_object_get_string(value));
	}
}

static void print_reply(json_object *reply) {
	json_object *part = NULL;
	if (json_object_object_get_ex(reply, "value", &part)) {
		print_value(part);
		putchar('\n');
	} else if (json_object_object_get_ex(reply, "settings", &part)) {
		print_settings(part);
	} else if (json_object_object_get_ex(reply, "commands", &part) ||
		json_object_object_get_ex(reply, "controls", &part) ||
		json_object_object_get_ex(reply, "rows", &part)) {
		print_table(part);
	} else {
		json_object_object_foreach (reply, key, value) {
			bool is_news = strcmp(key, "ok") != 0 && strcmp(key, "serial") != 0 &&
				!(strcmp(key, "ignored") == 0 && strcmp(json_line(value), "[]") == 0);
			if (is_news) {
				printf("%-19s ", key);
				print_value(value);
				putchar('\n');
			}
		}
	}
}

static void print_event(json_object *event) {
	printf("%.6f #%-4.0f %-8s", get_number(event, "time_us") / 1e6, get_number(event, "serial"),
		get_text(event, "event"));
	json_object_object_del(event, "time_us");
	json_object_object_del(event, "serial");
	json_object_object_del(event, "event");
	print_value(event);
	putchar('\n');
}

void print_message(enum style style, json_object *message) {
	if (style == STYLE_JSON) {
		puts(json_line(message));
	} else if (style == STYLE_TEXT && is_event(message)) {
		print_event(message);
	} else if (style == STYLE_TEXT && is_success(message)) {
		print_reply(message);
	}
	fflush(stdout);
}

enum outcome complain_of_text(const struct text *text, const char *name) {
	return text->line_number ? complain("%s:%ld: %s", name, text->line_number, text->error)
							 : complain("%s: %s", name, text->error);
}
