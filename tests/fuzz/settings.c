/*
 * Any bytes, as a profile and as a player's file. What loads prints and reads back the same, and a
 * save changes its own key and no other.
 */
#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "clerk/file.h"
#include "clerk/rewrite.h"
#include "clerk/tasks.h"
#include "fuzz.h"

static const char KEY[] = "speed.zoom";

static int file_fd;
static char path[32];
static struct config *defaults; // lends its keymap

/* Returns NULL if a bad line ends the reading. */
static json_object *read_layer(struct text text, bool passes_bad_lines) {
	assert(ftruncate(file_fd, 0) == 0);
	assert(pwrite(file_fd, text.bytes, text.size, 0) == (ssize_t)text.size);
	struct config_error error = {0};
	struct reading reading = {.layer = json_object_new_object(),
		.error = &error,
		.is_stored = passes_bad_lines,
		.complaints = passes_bad_lines ? json_object_new_array() : NULL};
	bool is_read = read_file(&reading, path);
	assert(is_read || (!passes_bad_lines && error.text[0] && !strchr(error.text, '\n')));
	json_object_put(reading.complaints);
	if (!is_read) {
		json_object_put(reading.layer);
	}
	return is_read ? reading.layer : NULL;
}

/* Gives no bytes if it does not load. */
static struct text print_as_profile(struct text text) {
	struct text printed = {0};
	json_object *layer = read_layer(text, false);
	if (!layer) {
		return printed;
	}
	struct config_error error;
	json_object *layers = layers_new();
	layer_replace(layers, LAYER_PROFILE, layer);
	struct config *config = config_resolve(layers, defaults, &error);
	if (config) {
		FILE *stream = open_memstream(&printed.bytes, &printed.size);
		task_print(config, stream);
		fclose(stream);
	}
	config_destroy(config);
	return printed;
}

static void check_save(struct text text, const char *value) {
	struct config_error error;
	json_object *edit = json_object_new_object();
	assert(layer_put(edit, KEY, value, (struct place){0}, &error));
	struct text saved = rewrite(text, edit, NULL);
	json_object *expected = read_layer(text, true);
	json_object *found = read_layer(saved, true);
	layer_apply(expected, edit);
	assert(json_object_object_length(expected) == json_object_object_length(found));
	for_each_key (key, expected) {
		assert(strcmp(layer_entry(expected, key).value, layer_entry(found, key).value) == 0);
	}
	free(saved.bytes);
	json_object_put(edit);
	json_object_put(expected);
	json_object_put(found);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
	struct config_error error;
	defaults = config_resolve(layers_new(), NULL, &error);
	file_fd = memfd_create("settings", 0);
	snprintf(path, sizeof path, "/proc/self/fd/%d", file_fd);
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	struct text text = {.bytes = calloc(1, size + 1), .size = size};
	memcpy(text.bytes, data, size);
	// Includes and commands would have the fuzzer read and list files that are not its own.
	static const char *const outside[] = {"include", "command", "environment", "arguments"};
	for (size_t i = 0; i < size; i++) {
		for (size_t j = 0; j < sizeof outside / sizeof *outside; j++) {
			if (strncasecmp(&text.bytes[i], outside[j], strlen(outside[j])) == 0) {
				text.bytes[i] = '_';
			}
		}
	}
	struct text printed = print_as_profile(text);
	struct text again = printed.bytes ? print_as_profile(printed) : printed;
	assert(!printed.bytes || (again.bytes && strcmp(printed.bytes, again.bytes) == 0));
	check_save(text, "2");
	check_save(text, NULL);
	free(printed.bytes);
	free(again.bytes);
	free(text.bytes);
	return 0;
}
