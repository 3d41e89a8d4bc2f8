#include "watcher/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "ipc/wire/json.h"
#include "session/watcher_notes.h"
#include "util/process.h"

static const double MOST_DIFFERENCE = 0.1; // of a picture's mean grey

_Static_assert(sizeof(struct memory) <= WATCHER_NOTES_BYTES, "the compositor keeps no more");

void memory_fetch(struct memory *memory) {
	struct watcher_notes notes = {0};
	recv(PROCESS_SOCKET_FD, &notes, sizeof notes, 0);
	memcpy(memory, notes.own, sizeof *memory);
}

void memory_leave(const struct memory *memory, const char *next_task) {
	struct watcher_notes notes = {.watches_drags = memory->drags_to_watch > 0};
	snprintf(notes.next_task, sizeof notes.next_task, "%s", next_task);
	memcpy(notes.own, memory, sizeof *memory);
	send(PROCESS_SOCKET_FD, &notes, sizeof notes, MSG_NOSIGNAL);
}

void memory_follow_game(struct memory *memory, const json_object *status) {
	const json_object *game = json_object_object_get(status, "game");
	struct memory fresh = {0};
	snprintf(fresh.game, sizeof fresh.game, "%.47s %.47s", get_text(game, "executable"),
		get_text(game, "class"));
	if (strcmp(fresh.game, memory->game) != 0) {
		*memory = fresh;
	}
}

struct glance glance_at(const struct image *picture) {
	struct glance glance = {0};
	int width = picture->width / GLANCE_COLUMNS;
	int height = picture->height / GLANCE_ROWS;
	for (int cell = 0; cell < GLANCE_ROWS * GLANCE_COLUMNS && width * height > 0; cell++) {
		int sum = 0;
		for (int i = 0; i < width * height; i++) {
			sum += *image_at(picture, cell % GLANCE_COLUMNS * width + i % width,
				cell / GLANCE_COLUMNS * height + i / width);
		}
		glance.grey[cell] = (uint8_t)(sum / (width * height));
	}
	return glance;
}

static double total_grey(const struct glance *glance) {
	double total = 1;
	for (size_t i = 0; i < sizeof glance->grey; i++) {
		total += glance->grey[i];
	}
	return total;
}

bool glances_are_alike(const struct glance *a, const struct glance *b) {
	double total_a = total_grey(a);
	double total_b = total_grey(b);
	double difference = 0;
	for (size_t i = 0; i < sizeof a->grey; i++) {
		difference += fabs(a->grey[i] / total_a - b->grey[i] / total_b);
	}
	return difference < MOST_DIFFERENCE;
}
