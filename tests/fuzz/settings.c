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

#include "fuzz.h"
#include "storage/describe.h"
#include "storage/file.h"
#include "storage/rewrite.h"

static const char KEY[] = "speed.zoom";

static int file_fd;
static char path[32];
static struct config *defaults; // lends its keymap

/* Returns false if a bad line ends the reading. */
static bool read_layer(struct file_text text, bool passes_bad_lines, struct layer **layer) {
	assert(ftruncate(file_fd, 0) == 0);
	assert(pwrite(file_fd, text.bytes, text.size, 0) == (ssize_t)text.size);
	struct config_error error = {0};
	struct complaints complaints = {0};
	struct reading reading = {
		.error = &error, .is_stored = passes_bad_lines, .complaints = &complaints};
	bool is_read = read_file(&reading, path);
	assert(is_read || (!passes_bad_lines && error.text[0] && !strchr(error.text, '\n')));
	*layer = reading.layer;
	return is_read;
}

/* Gives no bytes if it does not load. */
static struct file_text print_as_profile(struct file_text text) {
	struct file_text printed = {0};
	struct config_error error;
	struct layers layers = {0};
	struct config *config = read_layer(text, false, &layers.at[LAYER_PROFILE])
		? config_resolve(&layers, defaults, &error)
		: NULL;
	layers_drop(&layers);
	if (config) {
		FILE *stream = open_memstream(&printed.bytes, &printed.size);
		describe_print(config, stream);
		fclose(stream);
	}
	config_destroy(config);
	return printed;
}

static void assert_within(const struct layer *part, const struct layer *whole) {
	for_each_entry (entry, part) {
		char text[COMMAND_MAX_BYTES];
		char other[COMMAND_MAX_BYTES];
		assert(layer_find(whole, entry->key));
		assert(
			strcmp(entry_text(entry, text), entry_text(layer_find(whole, entry->key), other)) == 0);
	}
}

static void check_save(struct file_text text, const char *value) {
	struct config_error error;
	struct layer *edit = NULL;
	struct layer *expected = NULL;
	struct layer *found = NULL;
	assert(layer_put(&edit, KEY, value, (struct place){0}, &error));
	struct file_text saved = rewrite(text, edit, NULL);
	read_layer(text, true, &expected);
	read_layer(saved, true, &found);
	layer_apply(&expected, edit);
	assert_within(expected, found);
	assert_within(found, expected);
	free(saved.bytes);
	layer_drop(&edit);
	layer_drop(&expected);
	layer_drop(&found);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
	struct config_error error;
	defaults = config_resolve(&(struct layers){0}, NULL, &error);
	file_fd = memfd_create("settings", 0);
	snprintf(path, sizeof path, "/proc/self/fd/%d", file_fd);
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	struct file_text text = {.bytes = calloc(1, size + 1), .size = size};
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
	struct file_text printed = print_as_profile(text);
	struct file_text again = printed.bytes ? print_as_profile(printed) : printed;
	assert(!printed.bytes || (again.bytes && strcmp(printed.bytes, again.bytes) == 0));
	check_save(text, "2");
	check_save(text, NULL);
	free(printed.bytes);
	free(again.bytes);
	free(text.bytes);
	return 0;
}
