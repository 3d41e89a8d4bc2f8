#include "app/typing.h"

#include <string.h>

#include "core/view.h"

/* A public kiosk's visitors get a keyboard only if its menu offers one. */
static bool may_open(const struct overlay *overlay) {
	return !overlay->subjects.platform->is_public ||
		overlay_menu_items(overlay) & menu_item_bit(MENU_KEYBOARD);
}

static struct rect field_game_px(struct text_field field) {
	struct rect cursor = field.cursor_surface_px;
	if (!field.surface || rect_empty(cursor) || rect_empty(picture_surface_rect(field.surface))) {
		return (struct rect){0};
	}
	struct point top = picture_from_surface(field.surface, (struct point){cursor.x, cursor.y});
	struct point bottom =
		picture_from_surface(field.surface, (struct point){cursor.x, cursor.y + cursor.height});
	return (struct rect){top.x, top.y, 1, bottom.y - top.y};
}

static enum tapped judge_tap(const struct cursor *cursor) {
	const char *shape = cursor_games_shape(cursor);
	if (!shape) {
		return TAPPED_UNKNOWN;
	}
	return strcmp(shape, "text") == 0 ? TAPPED_TEXT : TAPPED_OTHER;
}

void typing_note_event(struct typing *typing, const struct event *event) {
	bool is_click = event->kind == EVENT_BUTTON && event->code == BTN_LEFT;
	if (is_click && event->pressed) {
		typing->overlay->field_game_px = (struct rect){event->at.x, event->at.y, 1, 1};
	}
	if (is_click && !filter_is_pointed_by_mouse(typing->overlay->subjects.filter)) {
		text_inputs_note_tap(typing->inputs, judge_tap(typing->cursor), event->time_us);
	} else if (event->kind == EVENT_BUTTON || event->kind == EVENT_KEY) {
		text_inputs_forget_tap(typing->inputs);
	}
}

/* The field is where the last tap was, until the program says that its text cursor has moved. */
static void place_field(struct typing *typing, struct text_field field) {
	struct rect cursor_px = field_game_px(field);
	if (!rect_empty(cursor_px) && !rect_equal(cursor_px, typing->cursor_game_px)) {
		typing->overlay->field_game_px = cursor_px;
	}
	typing->cursor_game_px = cursor_px;
}

void typing_follow(struct typing *typing) {
	const struct text_inputs *inputs = typing->inputs;
	struct panel *panel = &typing->overlay->panel;
	struct text_field field = text_inputs_field(inputs);
	bool is_asked = typing->request_count != inputs->request_count;
	typing->request_count = inputs->request_count;
	place_field(typing, field);
	// Qt 6.8 never stops asking, so a tap outside its fields closes the keyboard.
	bool has_left = typing->was_on_text && inputs->tapped == TAPPED_OTHER;
	if (field.surface && is_asked && may_open(typing->overlay)) {
		typing->has_called = true;
		typing->was_on_text = inputs->tapped == TAPPED_TEXT;
		panel_queue(panel, (struct panel_input){.called_code = CALL_FIELD});
	} else if (typing->has_called && (!field.surface || has_left)) {
		typing->has_called = false;
		if (panel->helper.pid || panel->inputs.size) {
			panel_queue(panel, (struct panel_input){.called_code = CALL_NO_FIELD});
		}
	}
}
