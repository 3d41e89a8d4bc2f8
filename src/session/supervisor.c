#include "session/supervisor.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/event.h"

void supervisor_init(struct supervisor *supervisor) {
	const char *path = getenv("NOTIFY_SOCKET");
	const char *limit_us = getenv("WATCHDOG_USEC");
	*supervisor = (struct supervisor){.address.sun_family = AF_UNIX, .due_us = NEVER};
	if (path && limit_us) {
		snprintf(supervisor->address.sun_path, sizeof supervisor->address.sun_path, "%s", path);
		supervisor->interval_us = later(strtoull(limit_us, NULL, 10) / 2, ms_to_us(10));
		supervisor->due_us = 0;
	}
	unsetenv("NOTIFY_SOCKET");
	unsetenv("WATCHDOG_USEC");
}

uint64_t supervisor_reassure(struct supervisor *supervisor, uint64_t now_us) {
	static const char ALIVE[] = "WATCHDOG=1";
	if (now_us >= supervisor->due_us) {
		struct sockaddr_un address = supervisor->address;
		size_t size = offsetof(struct sockaddr_un, sun_path) + strlen(address.sun_path);
		if (address.sun_path[0] == '@') {
			address.sun_path[0] = '\0';
		}
		int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
		if (fd >= 0) {
			sendto(fd, ALIVE, strlen(ALIVE), 0, (struct sockaddr *)&address, (socklen_t)size);
			close(fd);
		}
		supervisor->due_us = now_us + supervisor->interval_us;
	}
	return supervisor->due_us;
}
