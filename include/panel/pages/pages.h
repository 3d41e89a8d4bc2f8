/* Every page. Each is defined in the file of its name. */
#pragma once

#include "panel/base/page.h"

extern const struct page MENU_PAGE, FIT_PAGE, TABLET_PAGE, SETTINGS_PAGE, TROUBLE_PAGE, LEARNT_PAGE,
	KIND_PAGE;
/* It has a subject if it opens for a program's text field. */
extern const struct page KEYBOARD_PAGE;
bool keyboard_is_for_field(const void *self);
/* Its subject is the name of a struct player_topic. */
extern const struct page TOPIC_PAGE;
/* Its subject is the key of a struct player_option. */
extern const struct page VALUES_PAGE;
/* Returned to with a control's name, it selects that. */
extern const struct page EDITOR_PAGE;
extern const struct page NEW_CONTROL_PAGE, SHIPPED_LAYOUT_PAGE;
/* The subject of both is a control's name. */
extern const struct page PARTS_PAGE, LABEL_PAGE;
/* Its subject is a button's name, the key of any action, or nothing for a new button. */
extern const struct page KEY_CHOICE_PAGE;

/* These show beside any of the above. */
extern const struct page MAGNIFIER_PAGE, QUESTION_PAGE, MARKS_PAGE, LEGEND_PAGE, NOTICE_PAGE,
	MESSAGE_PAGE, DIALOG_BAR_PAGE;
/* In place of a game. */
extern const struct page START_PAGE;
/* The public kiosk's. */
extern const struct page PIN_PAGE, OWNER_PAGE, COUNTDOWN_PAGE;
