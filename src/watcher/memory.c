#include "watcher/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "ipc/wire/json.h"
#include "session/watcher_notes.h"
#include "util/process.h"

enum { UNLIKE_GREY = 20 };

_Static_assert(sizeof(struct memory) <= WATCHER_NOTES_BYTES, "the compositor keeps no more");

void memory_fetch(struct memory *memory) {
	struct watcher_notes notes = {0};
	recv(PROCESS_SOCKET_FD, &notes, sizeof notes, 0);
	memcpy(memory, notes.own, sizeof *memory);
}

void memory_leave(const struct memory *memory, bool has_nothing_to_learn, const char *next_task) {
	struct watcher_notes notes = {.has_nothing_to_learn = has_nothing_to_learn};
	snprintf(notes.next_task, sizeof notes.next_task, "%s", next_task);
	memcpy(notes.own, memory, sizeof *memory);
	send(PROCESS_SOCKET_FD, &notes, sizeof notes, MSG_NOSIGNAL);
}

void memory_follow_game(struct memory *memory, const json_object *status) {
	const json_object *game = json_object_object_get(status, "game");
	struct memory fresh = {.has_offered = memory->has_offered};
	snprintf(fresh.game, sizeof fresh.game, "%.47s %.47s", get_text(game, "executable"),
		get_text(game, "class"));
	if (strcmp(fresh.game, memory->game) != 0) {
		*memory = fresh;
	}
}

static uint8_t cell_grey(const struct image *picture, int column, int row) {
	int width = picture->width / SCENE_COLUMNS;
	int height = picture->height / SCENE_ROWS;
	int sum = 0;
	for (int i = 0; i < width * height; i++) {
		sum += *image_at(picture, column * width + i % width, row * height + i / width);
	}
	return (uint8_t)(sum ? sum / (width * height) : 0);
}

void memory_follow_scene(struct memory *memory, const struct image *picture) {
	int unlike_count = 0;
	for (int row = 0; row < SCENE_ROWS; row++) {
		for (int column = 0; column < SCENE_COLUMNS; column++) {
			uint8_t grey = cell_grey(picture, column, row);
			unlike_count += abs(grey - memory->scene[row][column]) > UNLIKE_GREY ? 1 : 0;
			memory->scene[row][column] = grey;
		}
	}
	if (unlike_count > SCENE_ROWS * SCENE_COLUMNS * 3 / 5) { // more than clouds can change
		memory->vain_pans = 0;
		memory->candidate = CANDIDATE_EDGES;
	}
}
