#include "app/guest.h"

#include <stdio.h>
#include <string.h>

#include "util/clock.h"
#include "util/text.h"

static void copy_or_own(char text[LABEL_MAX_BYTES], const char *games, const char *ours) {
	snprintf(text, LABEL_MAX_BYTES, "%s", games && games[0] ? games : ours);
	make_printable(text);
}

void guest_describe(
	struct guest *guest, struct nested *nested, const struct window *window, bool stays_awake) {
	struct window_label label = {.stays_awake = stays_awake};
	copy_or_own(label.title, window ? window->kind->title(window) : NULL, "tapbooth");
	copy_or_own(label.app_id, window ? window->kind->class_name(window) : NULL, TAPBOOTH_APP_ID);
	if (nested && (!nested->is_labelled || memcmp(&label, &guest->label, sizeof label) != 0)) {
		nested->is_labelled = true;
		guest->label = label;
		nested->label(nested, &label);
	}
}

/* A press since the last request has answered the game's question, so the next is a first again. */
bool guest_follow_closing(
	struct guest *guest, struct outputs *outputs, const struct windows *windows) {
	if (!outputs->platform->host_asks_to_close) {
		return outputs->host_has_gone;
	}
	outputs->platform->host_asks_to_close = false;
	struct window *window = windows_main(windows);
	if (!window || guest->asked_us > windows->last_press_us || !outputs_keep_window(outputs)) {
		return true;
	}
	guest->asked_us = clock_now_us();
	window->kind->close(window);
	return false;
}
