#include "ctl/text.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

bool text_fail(struct text *text, const char *format, ...) {
	if (!*text->error) {
		va_list arguments;
		va_start(arguments, format);
		vsnprintf(text->error, sizeof(text->error), format, arguments);
		va_end(arguments);
	}
	return false;
}

bool text_next(struct text *text) {
	static const char byte_order_mark[] = "\xef\xbb\xbf";
	if (text->held) {
		text->held = false;
		return true;
	}
	int byte = getc(text->stream);
	if (byte == '\n' && text->after_return) {
		byte = getc(text->stream);
	}
	if (byte == EOF) {
		return ferror(text->stream) && text_fail(text, "%s", strerror(errno));
	}
	text->line_number++;
	for (text->length = 0; byte != EOF && byte != '\n' && byte != '\r'; byte = getc(text->stream)) {
		text->line[text->length] = '\0';
		if (byte == '\0') {
			return text_fail(text, "this is binary or UTF-16; expected UTF-8 text");
		}
		if (text->length == LINE_MAX_BYTES) {
			return text_fail(text, "line too long: the limit is %d bytes", LINE_MAX_BYTES);
		}
		text->line[text->length++] = (char)byte;
		if (text->length == 3 && memcmp(text->line, byte_order_mark, 3) == 0) {
			text->length = 0;
		}
	}
	text->line[text->length] = '\0';
	text->after_return = byte == '\r';
	return true;
}

bool text_next_content(struct text *text) {
	while (text_next(text)) {
		if (!command_is_blank(text->line, text->length)) {
			return true;
		}
	}
	return false;
}

const char *text_content(const struct text *text) {
	return text->line + strspn(text->line, " \t");
}
