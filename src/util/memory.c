#include "util/memory.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DEEPEST_BYTES = 256 << 10 };

/* It must not be inlined: only a small frame lies within one page of its address. */
__attribute__((noinline)) void memory_return_stack(void) {
	size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
	char *frame = __builtin_frame_address(0);
	char *unused_end = frame - (uintptr_t)frame % page_bytes - page_bytes;
	madvise(unused_end - DEEPEST_BYTES, DEEPEST_BYTES, MADV_DONTNEED);
}
