#include "panel/base/page.h"

#include "panel/base/language.h"

// Two fingers, a bounce and a double tap all land sooner than this after the first lift.
enum { SEPARATE_MS = 300 };

struct outcome go_back(const struct press *press) {
	return (struct outcome){.way = WAY_BACK};
}

struct outcome go_out(const struct press *press) {
	return (struct outcome){.way = WAY_OUT};
}

struct outcome run_request(const struct press *press) {
	return (struct outcome){.request = (enum request)press->index};
}

bool confirm(struct confirmation *confirmation, const struct press *press) {
	bool confirms = confirmation->is_asking && confirmation->index == press->index &&
		(int32_t)(press->landed_ms - confirmation->asked_ms) >= SEPARATE_MS;
	*confirmation = (struct confirmation){
		.is_asking = !confirms, .index = press->index, .asked_ms = press->now_ms};
	return confirms;
}

void confirmation_show(
	const struct confirmation *confirmation, struct widget *widget, const char *consequence) {
	if (confirmation->is_asking && confirmation->index == widget->index) {
		widget->label = N_("Tap again");
		widget->detail = consequence;
		widget->tone = TONE_DANGER;
	}
}
