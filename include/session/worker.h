/* A thread that does one job at a time for the event loop, so that the loop never waits for a disk.
 */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <wayland-server-core.h>

struct worker {
	void (*work)(void *data);   // runs in the thread
	void (*finish)(void *data); // then runs on the event loop
	void *data;

	pthread_t thread;
	sem_t wanted;
	int done_fd;
	struct wl_event_source *source; // NULL unless there is a thread
	bool is_busy, must_end;
};

/* Fill the first three fields before. The thread lasts, so that no job can fail to start. */
bool worker_start(struct worker *worker, struct wl_event_loop *loop);
/* Only while it is not busy. */
void worker_run(struct worker *worker);
/* Finishes the jobs that are under way, and ends the thread. Returns false if time ran out. */
bool worker_stop(struct worker *worker, uint64_t until_us);
