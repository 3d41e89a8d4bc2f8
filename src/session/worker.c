#include "session/worker.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "util/clock.h"
#include "util/memory.h"

enum { STACK_BYTES = 1 << 20 }; // musl's default is too small for nested includes

static void *work(void *data) {
	struct worker *worker = data;
	// Among them is SIGXFSZ: past a limit on the size of files, a save must fail and say so.
	sigset_t all;
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, NULL);
	while (sem_wait(&worker->wanted) == 0 && !worker->must_end) {
		worker->work(worker->data);
		memory_return_stack();
		eventfd_write(worker->done_fd, 1);
	}
	return NULL;
}

static int handle_done(int fd, uint32_t mask, void *data) {
	struct worker *worker = data;
	eventfd_t count = 0;
	if (eventfd_read(fd, &count) == 0) {
		worker->is_busy = false;
		worker->finish(worker->data);
	}
	return 0;
}

bool worker_start(struct worker *worker, struct wl_event_loop *loop) {
	worker->done_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	struct wl_event_source *source =
		wl_event_loop_add_fd(loop, worker->done_fd, WL_EVENT_READABLE, handle_done, worker);
	if (!source) {
		return false;
	}
	sem_init(&worker->wanted, 0, 0);
	pthread_attr_t attributes;
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	int error = pthread_create(&worker->thread, &attributes, work, worker);
	pthread_attr_destroy(&attributes);
	if (error) {
		wl_event_source_remove(source);
		errno = error;
		return false;
	}
	worker->source = source;
	return true;
}

void worker_run(struct worker *worker) {
	worker->is_busy = true;
	sem_post(&worker->wanted);
}

bool worker_stop(struct worker *worker, uint64_t until_us) {
	if (!worker->source) {
		return true;
	}
	struct pollfd done = {.fd = worker->done_fd, .events = POLLIN};
	while (worker->is_busy && poll(&done, 1, clock_timeout_ms(until_us)) != 0) {
		handle_done(worker->done_fd, 0, worker);
	}
	wl_event_source_remove(worker->source);
	if (worker->is_busy) {
		return false;
	}
	worker->must_end = true;
	sem_post(&worker->wanted);
	pthread_join(worker->thread, NULL);
	close(worker->done_fd);
	return true;
}
