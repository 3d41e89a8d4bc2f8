#include "compositor/input/intake.h"

#include "util/clock.h"
#include "util/log.h"

enum { FAULTS_TO_WARN = 3 };

static void refresh_facts(const struct intake *intake) {
	watchdog_probe(intake->watchdog);
	if (intake->outputs->platform->facts_stale) {
		platform_step_now(intake->outputs->platform);
	}
}

static void note_activity(const struct intake *intake) {
	idle_reset(intake->idle);
	visit_note_input(intake->visit, clock_now_us());
}

/* A finger or a click in a nested window returns to it, whatever the host says. */
static void take_host_focus(const struct intake *intake) {
	if (intake->outputs->nested) {
		nested_set_focus(intake->outputs->nested, true);
	}
}

/* A hand can bring about a dropout or a phantom, so it takes several of those. */
static void warn_of_faults(const struct filter_stats *stats) {
	static bool has_warned;
	uint64_t mended = stats->mended_dropouts + stats->mended_phantoms;
	if (!has_warned &&
		(mended >= FAULTS_TO_WARN || stats->mended_jumps + stats->stuck_contacts > 0)) {
		has_warned = true;
		say("the touchscreen seems faulty; tapboothctl stats counts what was mended");
	}
}

void intake_touch(const struct intake *intake, const struct touch *touch) {
	if (touch->phase == TOUCH_DOWN) {
		take_host_focus(intake);
		refresh_facts(intake);
	}
	filter_touch(intake->filter, touch, clock_now_us());
	if (touch->phase == TOUCH_DOWN || touch->phase == TOUCH_UP) {
		note_activity(intake);
		warn_of_faults(filter_stats(intake->filter));
	}
}

void intake_pen(const struct intake *intake, const struct pen_report *report) {
	if (report->pressed[PEN_TIP]) {
		take_host_focus(intake);
	}
	refresh_facts(intake);
	filter_pen(intake->filter, report, clock_now_us());
	note_activity(intake);
}

void intake_switch(const struct intake *intake, uint16_t code, bool pressed) {
	if (pressed && code_is_button(code)) {
		take_host_focus(intake);
	}
	refresh_facts(intake);
	filter_device_switch(intake->filter, code, pressed, clock_now_us());
	note_activity(intake);
}

void intake_mouse_to(const struct intake *intake, struct point output_px) {
	refresh_facts(intake);
	filter_mouse_to(intake->filter, output_px, clock_now_us());
	note_activity(intake);
}

void intake_mouse_by(const struct intake *intake, const struct mouse_motion *motion) {
	refresh_facts(intake);
	filter_mouse_by(intake->filter, motion, clock_now_us());
	note_activity(intake);
}

bool intake_admit(const struct intake *intake) {
	refresh_facts(intake);
	note_activity(intake);
	return facts_game_listens(filter_facts(intake->filter));
}
