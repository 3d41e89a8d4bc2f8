#include "util/text.h"

#include <ctype.h>
#include <string.h>

size_t utf8_length(const char *bytes) {
	const unsigned char *text = (const unsigned char *)bytes;
	static const unsigned smallest[] = {[2] = 0x80, 0x800, 0x10000};
	if (text[0] < 0x80) {
		return 1;
	}
	if (text[0] < 0xc0 || text[0] >= 0xf8) {
		return 0;
	}
	size_t length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
	unsigned code = text[0] & (0x7fU >> length);
	for (size_t i = 1; i < length; i++) {
		if ((text[i] & 0xc0) != 0x80) {
			return 0;
		}
		code = code << 6 | (text[i] & 0x3f);
	}
	bool is_surrogate = code >= 0xd800 && code < 0xe000;
	return code >= smallest[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

void make_printable(char *text) {
	while (*text) {
		const unsigned char *c = (const unsigned char *)text;
		size_t length = utf8_length(text);
		bool is_control = c[0] < ' ' || c[0] == 0x7f || (c[0] == 0xc2 && c[1] < 0xa0);
		if (length == 0 || is_control) {
			*text++ = '?';
		} else {
			text += length;
		}
	}
}

bool starts_with_no_break_space(const char *text) {
	return strncmp(text, "\xc2\xa0", 2) == 0;
}

char *trim(char *text) {
	size_t length = strlen(text);
	while (length > 0 && isspace((unsigned char)text[length - 1])) {
		text[--length] = '\0';
	}
	text += strspn(text, " \t");
	// Text pasted from a web page has these. One alone is kept: it makes a label blank.
	while (starts_with_no_break_space(text) && text[2]) {
		text += 2 + strspn(text + 2, " \t");
	}
	return text;
}
