/* The commands by which a companion works the tablet's screen and gauges. */
#include "ipc/client.h"

static void set_gauge(struct client *client, const struct command *command) {
	struct menu *menu = &client->ipc->subjects.overlay->menu;
	enum gauge_kind kind = (enum gauge_kind)command->choice;
	menu->gauges.items[kind] = (struct gauge){.teller = command->gauge.is_known ? client : NULL,
		.percent = (int)command->gauge.percent,
		.is_charging = command->gauge.is_charging};
	if (command->gauge.shows) {
		gauge_indicate(menu, kind, clock_now_us());
	}
}

json_object *tablet_run(struct client *client) {
	const struct ipc_subjects *subjects = &client->ipc->subjects;
	const struct command *command = &client->job.command;
	if (command->verb == VERB_SCREEN) {
		idle_switch_screen(subjects->intake->idle, command->choice == 0);
	} else if (command->verb == VERB_ORIENT) {
		subjects->devices->sensed_transform = command->choice;
	} else {
		set_gauge(client, command);
	}
	platform_step_now(subjects->platform);
	return reply_ok();
}
