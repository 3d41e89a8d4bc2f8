/* Bytes as text in a reply, as RFC 4648 has it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* For the caller to free. */
char *base64_encode(const uint8_t *bytes, size_t count);
/* Fills at most `count` bytes, and stops at the first character that is no digit of base64. */
void base64_decode(const char *text, uint8_t *bytes, size_t count);
