#pragma once

#include <stdlib.h>

/* Zeroed memory. The objects are few and small, so a failure ends the program. */
static inline void *allocate(size_t size) {
	void *memory = calloc(1, size);
	if (!memory) {
		abort();
	}
	return memory;
}
