#include "panel/pages/shipped_layout.h"

#include "config/value.h"
#include "panel/base/card.h"
#include "panel/base/language.h"
#include "panel/pages/control_edit.h"
#include "panel/pages/pages.h"
#include "storage/file.h"

/* Each is named after its profile. */
static const struct widget TILES[] = {
	{.name = "rts-keys", .label = N_("Strategy"), .icon = ICON_CASTLE},
	{.name = "adventure", .label = N_("Adventure"), .icon = ICON_ADVENTURE},
	{.name = "shooter", .label = N_("Shooter"), .icon = ICON_AIM},
	{.name = "fps", .label = N_("Two thumbs"), .icon = ICON_STICK},
	{.name = "platformer", .label = N_("Run and jump"), .icon = ICON_PLATFORMS},
	{.name = "gamepad", .label = N_("Gamepad"), .icon = ICON_GAMEPAD},
};

struct adoption {
	struct outcome *outcome;
	const struct layer *layout;
};

static bool is_of_layout(const char *key) {
	return key_is_in(key, "control") || key_is_in(key, "layer") ||
		strcmp(key, "overlay.place") == 0 || strcmp(key, "overlay.slide") == 0;
}

static bool has_control(const struct layer *layout, const char *name) {
	for_each_entry (entry, layout) {
		if (key_is_in(entry->key, "control") && strcmp(entry->name, name) == 0) {
			return true;
		}
	}
	return false;
}

/* A control that the layout lacks is hidden, and one of the same name keeps nothing of its own. */
static bool clear_field(void *data, const struct field *field) {
	const struct adoption *adoption = data;
	char key[FIELD_KEY_MAX];
	char value[VALUE_TEXT_MAX];
	field_key(field, key);
	if (!is_of_layout(key) || layer_find(adoption->layout, key)) {
		return true;
	}
	value_format(field->setting, field->value, value);
	if (key_is_in(key, "control") && !has_control(adoption->layout, field->entry_name)) {
		if (strcmp(field->setting->key, "hidden") == 0) {
			outcome_set(adoption->outcome, key, "true");
		}
	} else if (strcmp(value, field->setting->preset) != 0) {
		outcome_set(adoption->outcome, key, field->setting->preset);
	}
	return true;
}

void edit_shipped_layout(
	struct outcome *outcome, const struct page_context *context, const char *profile) {
	static struct config_error error; // the outcome's message outlives this call
	struct reading reading = {.error = &error};
	if (read_profile(&reading, profile)) {
		table_each(context->settings, clear_field, &(struct adoption){outcome, reading.layer});
		for_each_entry (entry, reading.layer) {
			char text[VALUE_TEXT_MAX];
			if (is_of_layout(entry->key)) {
				outcome_set(outcome, entry->key, entry_text(entry, text));
			}
		}
		outcome_set(outcome, "overlay.layer", MAIN_LAYER);
		edit_shown(outcome, context, true);
	} else {
		outcome->title = N_("That cannot be changed");
		outcome->detail = error.text;
	}
	layer_drop(&reading.layer);
}

static struct outcome choose(const struct press *press) {
	struct outcome outcome = {.way = WAY_BACK};
	edit_shipped_layout(&outcome, press->context, TILES[press->index].name);
	return outcome;
}

static void list(const void *self, const struct page_context *context, struct sheet *sheet) {
	struct widget tiles[G_N_ELEMENTS(TILES)];
	int count = G_N_ELEMENTS(TILES);
	for (int i = 0; i < count; i++) {
		tiles[i] = TILES[i];
		tiles[i].family = "layout";
		tiles[i].tapped = choose;
		tiles[i].index = i;
	}
	struct grid grid = card_list(sheet, context,
		&(struct card){
			.title = N_("Start from"), .cell_count = count, .columns = 3, .cell_height = 20});
	grid_list(sheet, &grid, tiles);
}

const struct page SHIPPED_LAYOUT_PAGE = {
	.name = "editor", .route = "menu", .is_modal = true, .list = list};
