#include "ipc/wire/base64.h"

#include "util/memory.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char *base64_encode(const uint8_t *bytes, size_t count) {
	char *text = allocate((count + 2) / 3 * 4 + 1);
	char *next = text;
	for (size_t i = 0; i < count; i += 3) {
		uint32_t bits = 0;
		for (size_t part = 0; part < 3; part++) {
			bits = bits << 8 | (i + part < count ? bytes[i + part] : 0U);
		}
		for (size_t part = 0; part < 4; part++) {
			*next++ = (char)(i + part <= count ? DIGITS[bits >> (18 - 6 * part) & 63] : '=');
		}
	}
	return text;
}

void base64_decode(const char *text, uint8_t *bytes, size_t count) {
	uint8_t values[UINT8_MAX + 1] = {0}; // one more than each digit's
	for (size_t i = 0; DIGITS[i]; i++) {
		values[(uint8_t)DIGITS[i]] = (uint8_t)(i + 1);
	}
	uint32_t bits = 0;
	int bit_count = 0;
	for (const uint8_t *end = bytes + count; bytes < end && values[(uint8_t)*text]; text++) {
		bits = bits << 6 | (values[(uint8_t)*text] - 1U);
		bit_count += 6;
		if (bit_count >= 8) {
			bit_count -= 8;
			*bytes++ = (uint8_t)(bits >> bit_count);
		}
	}
}
