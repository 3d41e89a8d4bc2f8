#include <stdlib.h>

#include "app/app.h"
#include "compositor/input/list_devices.h"
#include "util/memory.h"

static int run_game(struct configuration *configuration) {
	json_object *command = json_object_get(member(configuration->facts, "command"));
	char **argv = (char **)allocate((json_object_array_length(command) + 1) * sizeof *argv);
	for (size_t i = 0; i < json_object_array_length(command); i++) {
		argv[i] = (char *)json_object_get_string(json_object_array_get_idx(command, i));
	}
	int status = app_run(configuration, argv);
	free((void *)argv);
	json_object_put(command);
	return status;
}

int main(int argc, char **argv) {
	memory_return_large_blocks();
	struct configuration configuration;
	int status = configuration_init(&configuration, argv);
	if (configuration.settings) {
		status = configuration_has(&configuration, "list-devices")
			? list_devices(configuration.settings)
			: run_game(&configuration);
	}
	configuration_finish(&configuration);
	return status;
}
