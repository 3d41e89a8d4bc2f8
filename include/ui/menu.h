/*
 * The menu and all that it opens. One page shows at a time, and the magnifier's bar and a message
 * may show beside it.
 */
#pragma once

#include "session/configuration.h"
#include "ui/editor.h"
#include "ui/gauges.h"
#include "ui/keyboard.h"
#include "ui/legend.h"
#include "ui/magnifier.h"
#include "ui/sheet.h"

struct page {
	const char *name;
	bool is_modal;       // the game gets no finger, and is dimmed
	bool hides_controls; // it lies where they do
	void (*list)(struct menu *menu);
	void (*tapped_beside)(struct menu *menu); // may be NULL
};

extern const struct page MENU_PAGE, SETTINGS_PAGE, FIT_PAGE, KEYBOARD_PAGE, EDITOR_PAGE,
	KEY_CHOICE_PAGE, LABEL_PAGE;

/* What the menu reads and changes. */
struct menu_subjects {
	struct filter *filter;
	struct configuration *configuration;
	struct game *game;
	struct legend_screen *legend;
	const struct wlr_keyboard_modifiers *modifiers; // as the game has them
};

struct menu {
	struct menu_subjects subjects;
	uint64_t now_us;
	const struct page *page; // NULL while closed
	uint64_t opened_us;
	bool opened_on_unknown_game; // kept, so that no tile moves under a finger that saves something
	bool wants_closing;          // a real Esc key said so, inside the filter
	struct sheet sheet, bar, message;

	int leaf;                           // of a card that is too long for the screen
	unsigned asked_item;                // the bit of the item that waits for its second tap
	const struct player_topic *topic;   // of the settings that show
	const struct player_option *option; // whose values show
	struct keyboard keyboard;
	struct editor editor;
	struct magnifier magnifier;
	struct gauges gauges;
	struct {
		char title[WIDGET_TEXT_MAX], detail[WIDGET_TEXT_MAX];
		struct rect gauge; // of no height, unless it tells of a level
		uint64_t until_us;
	} said;
};

/* Adds its sheets to the filter. */
void menu_init(struct menu *menu, const struct menu_subjects *subjects);
void menu_finish(struct menu *menu);

/* For the step. None of these may be called from inside the filter. */

bool menu_has_news(const struct menu *menu);
/* Does what the fingers have asked, and those built-in actions, of builtin_bit(), that are its own.
 */
void menu_act(struct menu *menu, unsigned builtins, uint64_t now_us);
/* Brings the widgets up to date. */
void menu_list(struct menu *menu);
struct own_facts menu_facts(const struct menu *menu);
/* Where the picture goes on that screen. */
struct framing menu_framing(const struct menu *menu, const struct screen *screen);
/* Shows two lines for a few seconds. */
void menu_tell(struct menu *menu, const char *title, const char *detail, uint64_t now_us);
/* The same, but of an error's text it shows only the cause. */
void menu_say(struct menu *menu, const char *title, const char *detail, uint64_t now_us);
void menu_say_unsaved(struct menu *menu, const struct config_error *error, uint64_t now_us);

static inline bool menu_is_saying(const struct menu *menu) {
	return menu->now_us < menu->said.until_us;
}

/* For its pages. */

static inline const struct settings *menu_settings(const struct menu *menu) {
	return filter_settings(menu->subjects.filter);
}

static inline const struct screen *menu_screen(const struct menu *menu) {
	return &filter_facts(menu->subjects.filter)->screen;
}

/* The bits of enum menu_item that this machine offers. */
unsigned menu_items(const struct menu *menu);
/* NULL closes it. */
void menu_open(struct menu *menu, const struct page *page);
void menu_close(struct menu *menu);
/* Applies and saves, as one step for Undo. Says why on the screen if it returns false. */
bool menu_change(struct menu *menu, const struct assignment *assignments, int count);
bool menu_set(struct menu *menu, const char *key, const char *value);
void menu_undo(struct menu *menu, int unused);
void menu_use_defaults(struct menu *menu);
void menu_show_controls(struct menu *menu, bool show);
