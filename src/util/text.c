#include "util/text.h"

#include <stdbool.h>

void make_printable(char *text) {
	for (unsigned char *c = (unsigned char *)text; *c; c++) {
		bool utf8_control = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
		if (utf8_control) {
			c[0] = c[1] = '?';
		} else if (*c < ' ' || *c == 0x7f) {
			*c = '?';
		}
	}
}
