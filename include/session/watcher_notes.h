/*
 * What one watcher leaves with the compositor for the next, since none outlasts its gesture for
 * long. It gets them as one packet on PROCESS_SOCKET_FD, and sends them back the same way.
 */
#pragma once

#include <stdbool.h>

enum { WATCHER_NOTES_BYTES = 1024 };

struct watcher_notes {
	bool watches_drags; // of one finger, which may be what moves the map
	char next_task[24]; // that tapbooth starts once this watcher has ended; empty for none
	unsigned char own[WATCHER_NOTES_BYTES]; // zeroed at first
};
