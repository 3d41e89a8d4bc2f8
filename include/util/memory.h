#pragma once

#include <malloc.h>
#include <stdlib.h>

/* Zeroed memory. The objects are few and small, so a failure ends the program. */
static inline void *allocate(size_t size) {
	void *memory = calloc(1, size);
	if (!memory) {
		abort();
	}
	return memory;
}

/* Gives back the pages of this thread's stack that deeper calls have used. */
void memory_return_stack(void);

/* glibc keeps freed memory unless it is told not to. musl has no such calls, and needs none. */

static inline void memory_tune(void) {
#ifdef __GLIBC__
	mallopt(M_MMAP_THRESHOLD, 64 << 10); // fixed, or it would grow with each block that is freed
	mallopt(M_ARENA_MAX, 1);             // our threads allocate little, and seldom
#endif
}

static inline void memory_return_holes(void) {
#ifdef __GLIBC__
	malloc_trim(0);
#endif
}
