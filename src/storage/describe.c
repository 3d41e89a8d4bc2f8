#include "storage/describe.h"

#include "config/check.h"
#include "config/value.h"
#include "core/base/density.h"
#include "core/input/layout.h"

/* Checking */

static bool check_control(const struct settings *settings, int index, const struct screen *screen,
	struct config_error *error) {
	const struct control_settings *other = NULL;
	switch (layout_check(settings, index, screen, &other)) {
	case LAYOUT_FINE:
		return true;
	case LAYOUT_OFF_SCREEN:
		config_fail(error, "is partly off the screen");
		break;
	case LAYOUT_TOO_SMALL:
		config_fail(error, "is less than %d mm across", CONTROL_MIN_MM);
		break;
	case LAYOUT_OVERLAP:
		config_fail(error, "overlaps control \"%s\"", other->name);
		break;
	}
	return config_blame(error, "control \"%s\" at %gx%g and %.1f px/mm",
		settings->controls[index].name, screen->output_px.width, screen->output_px.height,
		screen->px_per_mm);
}

/* The configured screen, or a small tablet. */
static struct screen reference_screen(const struct settings *settings) {
	const struct output_mode *mode = &settings->output.mode;
	struct size size = {.width = mode->width_px ? mode->width_px : 1280,
		.height = mode->height_px ? mode->height_px : 800};
	int transform = settings->output.transform;
	bool sideways = transform < TRANSFORM_AUTO && transform % 2 == 1; // as in wl_output_transform
	struct density_clues clues = {
		.setting_px_per_mm = settings->touch.px_per_mm, .output_scale = settings->output.scale};
	return (struct screen){
		.output_px = sideways ? (struct size){.width = size.height, .height = size.width} : size,
		.px_per_mm = density_choose(&clues).px_per_mm};
}

bool describe_check(const struct config *config, struct config_error *error) {
	const struct settings *settings = &config->settings;
	struct screen screen = reference_screen(settings);
	if (config->warning.text[0]) {
		return config_fail(error, "%s", config->warning.text);
	}
	for (int i = 0; i < settings->control_count; i++) {
		if (!check_control(settings, i, &screen, error)) {
			return config_blame_values(
				config, &settings->controls[i], sizeof *settings->controls, error);
		}
	}
	return true;
}

/* Printing */

static bool print_field(void *data, const struct field *field) {
	FILE *stream = data;
	const struct section *section = field->section;
	if (field->setting == section->settings) {
		fprintf(stream, "%s[%s%s%s]\n", section == sections ? "" : "\n", section->name,
			field->entry_name ? " " : "", field->entry_name ? field->entry_name : "");
	}
	char value[VALUE_TEXT_MAX];
	value_format(field->setting, field->value, value);
	value_quote(value);
	fprintf(stream, "%s =%s%s\n", field->setting->key, value[0] ? " " : "", value);
	return true;
}

void describe_print(const struct config *config, FILE *stream) {
	table_each(&config->settings, print_field, stream);
}
