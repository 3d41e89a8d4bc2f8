#include "compositor/input/list_devices.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "core/base/density.h"
#include "core/base/settings.h"
#include "util/text.h"

struct listing {
	const struct settings *settings;
	struct density_clues clues; // for the output that would be used
	int best_rank;
	int found, unreadable;
};

static void print_density(const struct density_clues *clues, enum density_source own_source) {
	static const char *const reasons[] = {
		[DENSITY_SETTING] = "from the setting touch.px_per_mm",
		[DENSITY_DEVICE] = "from the device's size",
		[DENSITY_OUTPUT] = "from the output's size",
		[DENSITY_DEFAULT] = "by default (160 dpi times the output scale)",
	};
	struct density density = density_choose(clues);
	printf("  density: %.2f px/mm %s%s\n", density.px_per_mm, reasons[density.source],
		density.source != own_source && density.source != DENSITY_SETTING
			? ", since its own size is missing or implausible"
			: "");
}

static int open_node(const char *path, int flags, void *data) {
	struct listing *listing = data;
	int fd = open(path, flags | O_CLOEXEC);
	listing->unreadable += fd < 0;
	return fd < 0 ? -errno : fd;
}

static void close_node(int fd, void *data) {
	close(fd);
}

static void list_connector(struct listing *listing, const drmModeConnector *connector) {
	const struct settings *settings = listing->settings;
	const char *type = drmModeGetConnectorTypeName(connector->connector_type);
	char name[NAME_MAX_BYTES];
	snprintf(name, sizeof name, "%s-%u", type ? type : "Unknown", connector->connector_type_id);
	const drmModeModeInfo *preferred = &connector->modes[0];
	const struct output_mode *wanted = &settings->output.mode;
	struct density_clues clues = {
		.setting_px_per_mm = settings->touch.px_per_mm,
		.output_mm = {connector->mmWidth, connector->mmHeight},
		.output_px = wanted->width_px ? (struct size){wanted->width_px, wanted->height_px}
									  : (struct size){preferred->hdisplay, preferred->vdisplay},
		.output_scale = settings->output.scale,
	};
	printf("output %s\n  size: %.0fx%.0f px, %ux%u mm\n", name, clues.output_px.width,
		clues.output_px.height, connector->mmWidth, connector->mmHeight);
	print_density(&clues, DENSITY_OUTPUT);
	listing->found++;
	if (output_rank(settings, name) > listing->best_rank) {
		listing->best_rank = output_rank(settings, name);
		listing->clues = clues;
	}
}

static void list_card(struct listing *listing, const char *path) {
	int fd = open_node(path, O_RDONLY, listing);
	drmModeRes *resources = fd >= 0 ? drmModeGetResources(fd) : NULL;
	for (int i = 0; resources && i < resources->count_connectors; i++) {
		drmModeConnector *connector = drmModeGetConnector(fd, resources->connectors[i]);
		if (connector && connector->connection == DRM_MODE_CONNECTED &&
			connector->count_modes > 0) {
			list_connector(listing, connector);
		}
		drmModeFreeConnector(connector);
	}
	drmModeFreeResources(resources);
	if (fd >= 0) {
		close(fd);
	}
}

static void list_device(struct listing *listing, struct libinput_device *device) {
	char name[TEXT_MAX_BYTES];
	snprintf(name, sizeof name, "%s", libinput_device_get_name(device));
	const struct device_settings *own = device_settings_for(listing->settings, name);
	bool points = libinput_device_has_capability(device, LIBINPUT_DEVICE_CAP_POINTER);
	bool touches = libinput_device_has_capability(device, LIBINPUT_DEVICE_CAP_TOUCH) ||
		(points && own->finger);
	make_printable(name);
	if (libinput_device_has_capability(device, LIBINPUT_DEVICE_CAP_TABLET_TOOL)) {
		printf("pen \"%s\"%s\n", name, own->ignore ? " (ignored)" : "");
		listing->found++;
	}
	if (touches || points) {
		printf("%s \"%s\"%s\n", touches ? "touchscreen" : "mouse", name,
			own->ignore ? " (ignored)" : "");
		listing->found++;
	}
	if (touches) {
		struct density_clues clues = listing->clues;
		clues.device_mm = own->size_mm;
		if (clues.device_mm.width == 0 && !own->finger) {
			libinput_device_get_size(device, &clues.device_mm.width, &clues.device_mm.height);
		}
		printf("  size: %.0fx%.0f mm%s\n", clues.device_mm.width, clues.device_mm.height,
			own->size_mm.width > 0 ? " (configured)" : "");
		print_density(&clues, DENSITY_DEVICE);
	}
}

static void list_input(struct listing *listing, const char *path) {
	static const struct libinput_interface interface = {
		.open_restricted = open_node, .close_restricted = close_node};
	struct libinput *libinput = libinput_path_create_context(&interface, listing);
	if (libinput) {
		libinput_log_set_handler(libinput, NULL);
		struct libinput_device *device = libinput_path_add_device(libinput, path);
		if (device) {
			list_device(listing, device);
		}
		libinput_unref(libinput);
	}
}

static void each_node(
	struct listing *listing, const char *pattern, void (*visit)(struct listing *, const char *)) {
	glob_t paths = {0};
	glob(pattern, 0, NULL, &paths);
	for (size_t i = 0; i < paths.gl_pathc; i++) {
		visit(listing, paths.gl_pathv[i]);
	}
	globfree(&paths);
}

int list_devices(const struct settings *settings) {
	struct listing listing = {.settings = settings,
		.clues = {.setting_px_per_mm = settings->touch.px_per_mm,
			.output_scale = settings->output.scale}};
	each_node(&listing, DRM_DIR_NAME "/card*", list_card);
	each_node(&listing, "/dev/input/event*", list_input);
	if (listing.unreadable > 0) {
		fprintf(
			stderr, "tapbooth: %d devices could not be opened; try as root\n", listing.unreadable);
		return EXIT_FAILURE;
	}
	if (listing.found == 0) {
		puts("no outputs, touchscreens or mice found");
	}
	return EXIT_SUCCESS;
}
