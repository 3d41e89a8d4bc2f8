/* For the editor: finds room for a control, and spells changes to it as settings. */
#pragma once

#include "config/table.h"
#include "ui/menu.h"

enum { EDIT_SNAP_MM = 1, EDIT_KEYS_MAX = 16 };

/* Changes to one control, which are made together. */
struct edit {
	const char *name;
	int count;
	struct assignment assignments[EDIT_KEYS_MAX];
	char keys[EDIT_KEYS_MAX][FIELD_KEY_MAX], values[EDIT_KEYS_MAX][ACTION_TEXT_MAX];
};

void edit_text(struct edit *edit, const char *key, const char *value);
void edit_place(struct edit *edit, const struct control_settings *control);

/* Whether it is on the layer that shows. */
bool control_is_editable(const struct menu *menu, const struct control_settings *control);
/* NULL if there is none. */
const struct control_settings *control_named(const struct menu *menu, const char *name);

struct rect place_on_screen(const struct screen *screen, struct rect area);
/* Whether the control could lie there without overlapping another. */
bool place_is_free(
	const struct menu *menu, const struct control_settings *control, struct rect area_px);
/* Gives the control the nearest free place within `reach_mm`. Returns false if there is none. */
bool place_near(const struct menu *menu, struct control_settings *control, struct rect area_px,
	double reach_mm);
