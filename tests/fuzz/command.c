/* Any bytes, as a client's lines: what parses stays on the screen, and errors are valid JSON. */
#undef NDEBUG
#include <assert.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "ipc/wire/finger_path.h"
#include "ipc/wire/json.h"

static const struct screen screen = {
	.output_px = {1280, 720}, .picture_px = {160, 0, 960, 720}, .px_per_mm = 10};

static void check_error(const char *text) {
	json_object *string = json_text(text);
	const char *line = json_line(string);
	json_object *parsed = json_tokener_parse(line);
	assert(*text && json_object_equal(string, parsed) && !strchr(line, '\n'));
	assert(mbstowcs(NULL, line, 0) != (size_t)-1);
	json_object_put(parsed);
	json_object_put(string);
}

static void check_command(const struct command *command) {
	assert(command_duration_us(command, 0) <= ms_to_us(DURATION_MAX_MS + 1));
	for (int i = 0; i < command->change_count; i++) {
		assert(command->changes[i].id >= 0 && is_on_screen(&command->changes[i], screen.output_px));
	}
	struct touch pen = {.phase = TOUCH_MOVE, .output_px = command->pen.output_px};
	assert(is_on_screen(&pen, screen.output_px));
	struct finger_path path;
	if (command->verb <= VERB_PINCH && finger_path_init(&path, command, &screen, 600)) {
		int ends[] = {0, path.move_count, path.frame_count - 1};
		for (int i = 0; i < 3 * path.finger_count; i++) {
			struct finger_path_frame frame = finger_path_frame(&path, ends[i % 3]);
			assert(is_on_screen(&frame.changes[i / 3], screen.output_px));
		}
	}
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
	setlocale(LC_CTYPE, "C.UTF-8");
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	for (size_t start = 0, length = 0; start < size; start += length + 1) {
		const uint8_t *end = memchr(data + start, '\n', size - start);
		length = end ? (size_t)(end - data) - start : size - start;
		char *line = calloc(1, length + 1); // exactly, so that reading past it shows
		memcpy(line, data + start, length);
		struct command command;
		struct command_error error;
		if (!command_is_blank(line, length)) {
			if (command_parse(line, length, screen.output_px, &command, &error)) {
				check_command(&command);
			} else {
				check_error(error.text);
			}
		}
		free(line);
	}
	return 0;
}
