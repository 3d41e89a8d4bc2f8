#include "session/systemd.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/event.h"

void systemd_init(struct systemd *systemd) {
	const char *path = getenv("NOTIFY_SOCKET");
	const char *limit_us = getenv("WATCHDOG_USEC");
	*systemd = (struct systemd){.address.sun_family = AF_UNIX, .due_us = NEVER};
	if (path && limit_us) {
		snprintf(systemd->address.sun_path, sizeof systemd->address.sun_path, "%s", path);
		systemd->interval_us = later(strtoull(limit_us, NULL, 10) / 2, ms_to_us(10));
		systemd->due_us = 0;
	}
	unsetenv("NOTIFY_SOCKET");
	unsetenv("WATCHDOG_USEC");
}

uint64_t systemd_reassure(struct systemd *systemd, uint64_t now_us) {
	static const char ALIVE[] = "WATCHDOG=1";
	if (now_us >= systemd->due_us) {
		struct sockaddr_un address = systemd->address;
		size_t size = offsetof(struct sockaddr_un, sun_path) + strlen(address.sun_path);
		if (address.sun_path[0] == '@') {
			address.sun_path[0] = '\0';
		}
		int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
		if (fd >= 0) {
			sendto(fd, ALIVE, strlen(ALIVE), 0, (struct sockaddr *)&address, (socklen_t)size);
			close(fd);
		}
		systemd->due_us = now_us + systemd->interval_us;
	}
	return systemd->due_us;
}
