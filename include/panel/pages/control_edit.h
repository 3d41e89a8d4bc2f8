/* For the editor: finds room for a control, and spells changes to it as settings. */
#pragma once

#include "panel/base/context.h"
#include "panel/base/outcome.h"

enum { EDIT_SNAP_MM = 1, NEW_SIDE_MM = 12 };

void edit_text(struct outcome *outcome, const char *control, const char *key, const char *value);
void edit_place(struct outcome *outcome, const struct control_settings *control);
/*
 * Makes a square control, as near as there is room to `middle`, in fractions of the output. Its
 * name is the stem, with a number if that is taken, and becomes the subject. With no room it says
 * so.
 */
bool edit_new(struct outcome *outcome, const struct page_context *context, const char *stem,
	enum control_type type, double side_mm, struct point middle);
/* Shows or hides the controls. */
void edit_shown(struct outcome *outcome, const struct page_context *context, bool show);

/* Whether it is on the layer that shows. */
bool control_is_editable(
	const struct page_context *context, const struct control_settings *control);
/* NULL if there is none. */
const struct control_settings *control_named(const struct page_context *context, const char *name);

struct rect place_on_screen(const struct screen *screen, struct rect area);
/* Whether the control could lie there without overlapping another. */
bool place_is_free(const struct page_context *context, const struct control_settings *control,
	struct rect area_px);
/* Gives the control the nearest free place within `reach_mm`. Returns false if there is none. */
bool place_near(const struct page_context *context, struct control_settings *control,
	struct rect area_px, double reach_mm);
