/* Tells systemd's watchdog that the event loop turns. Without one it does nothing. */
#pragma once

#include <stdint.h>
#include <sys/un.h>

struct systemd {
	struct sockaddr_un address;
	uint64_t interval_us, due_us;
};

/* Takes systemd's variables out of the environment, so that no child answers in our place. */
void systemd_init(struct systemd *systemd);
/* Returns when to call again, or NEVER. */
uint64_t systemd_reassure(struct systemd *systemd, uint64_t now_us);
