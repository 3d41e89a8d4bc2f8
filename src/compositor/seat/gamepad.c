#include "compositor/seat/gamepad.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "util/log.h"

enum { PASSED_FD = 3, STICK_MAX = 32767, TRIGGER_MAX = 255 };

// The ids, buttons and axes of a wired Xbox 360 pad, which every version of SDL and Wine knows.
static const struct uinput_setup IDENTITY = {
	.id = {.bustype = BUS_USB, .vendor = 0x045e, .product = 0x028e, .version = 0x0110},
	.name = "tapbooth gamepad"};
static const struct uinput_abs_setup AXES[] = {
	[AXIS_LEFT_X] = {ABS_X, {.minimum = -STICK_MAX, .maximum = STICK_MAX}},
	[AXIS_LEFT_Y] = {ABS_Y, {.minimum = -STICK_MAX, .maximum = STICK_MAX}},
	[AXIS_RIGHT_X] = {ABS_RX, {.minimum = -STICK_MAX, .maximum = STICK_MAX}},
	[AXIS_RIGHT_Y] = {ABS_RY, {.minimum = -STICK_MAX, .maximum = STICK_MAX}},
	[AXIS_LEFT_TRIGGER] = {ABS_Z, {.maximum = TRIGGER_MAX}},
	[AXIS_RIGHT_TRIGGER] = {ABS_RZ, {.maximum = TRIGGER_MAX}},
	{ABS_HAT0X, {.minimum = -1, .maximum = 1}},
	{ABS_HAT0Y, {.minimum = -1, .maximum = 1}},
};

enum { DEVICE_AXIS_COUNT = sizeof AXES / sizeof *AXES };

/* On that pad, triggers and the direction pad are axes. */
static bool is_device_button(enum gamepad_part part) {
	return part >= GAMEPAD_A && part <= GAMEPAD_GUIDE;
}

/* Sending */

static double position_of(const struct gamepad *gamepad, int axis) {
	const bool *is_down = gamepad->is_down;
	switch (AXES[axis].code) {
	case ABS_Z:
		return is_down[GAMEPAD_LEFT_TRIGGER] ? 1 : gamepad->axes[axis];
	case ABS_RZ:
		return is_down[GAMEPAD_RIGHT_TRIGGER] ? 1 : gamepad->axes[axis];
	case ABS_HAT0X:
		return is_down[GAMEPAD_DPAD_RIGHT] - is_down[GAMEPAD_DPAD_LEFT];
	case ABS_HAT0Y:
		return is_down[GAMEPAD_DPAD_DOWN] - is_down[GAMEPAD_DPAD_UP];
	default:
		return gamepad->axes[axis];
	}
}

/* The whole state, of which the kernel passes on what has changed. */
static void send_state(const struct gamepad *gamepad) {
	struct input_event report[DEVICE_AXIS_COUNT + GAMEPAD_PART_COUNT + 1];
	size_t count = 0;
	for (int axis = 0; axis < DEVICE_AXIS_COUNT; axis++) {
		report[count++] = (struct input_event){.type = EV_ABS,
			.code = AXES[axis].code,
			.value = (int)lround(position_of(gamepad, axis) * AXES[axis].absinfo.maximum)};
	}
	for (enum gamepad_part part = GAMEPAD_A; is_device_button(part); part++) {
		report[count++] = (struct input_event){
			.type = EV_KEY, .code = gamepad_part_code(part), .value = gamepad->is_down[part]};
	}
	report[count++] = (struct input_event){.type = EV_SYN, .code = SYN_REPORT};
	if (write(gamepad->fd, report, count * sizeof *report) < 0) {
		say("cannot write to the gamepad: %s", strerror(errno));
	}
}

void gamepad_send(struct gamepad *gamepad, const struct event *event) {
	if (event->kind == EVENT_AXIS) {
		gamepad->axes[event->code] = event->value;
	} else {
		gamepad->is_down[gamepad_part_of(event->code)] = event->pressed;
	}
	if (gamepad_is_plugged(gamepad)) {
		send_state(gamepad);
	}
}

/* Plugging */

static bool create_device(int fd) {
	bool ok = ioctl(fd, UI_SET_EVBIT, EV_KEY) == 0 && ioctl(fd, UI_SET_EVBIT, EV_ABS) == 0;
	for (enum gamepad_part part = GAMEPAD_A; is_device_button(part); part++) {
		ok = ok && ioctl(fd, UI_SET_KEYBIT, gamepad_part_code(part)) == 0;
	}
	for (int axis = 0; axis < DEVICE_AXIS_COUNT; axis++) {
		ok = ok && ioctl(fd, UI_ABS_SETUP, &AXES[axis]) == 0;
	}
	return ok && ioctl(fd, UI_DEV_SETUP, &IDENTITY) == 0 && ioctl(fd, UI_DEV_CREATE) == 0;
}

static void unplug(struct gamepad *gamepad) {
	if (gamepad_is_plugged(gamepad)) {
		ioctl(gamepad->fd, UI_DEV_DESTROY);
		close(gamepad->fd);
		gamepad->fd = -1;
	}
}

/* Returns an errno. */
static int plug(struct gamepad *gamepad) {
	gamepad->fd = gamepad->passed_fd >= 0 ? fcntl(gamepad->passed_fd, F_DUPFD_CLOEXEC, 0)
										  : open("/dev/uinput", O_WRONLY | O_CLOEXEC);
	if (gamepad->fd >= 0 && create_device(gamepad->fd)) {
		return 0;
	}
	int error = errno;
	unplug(gamepad);
	say("no gamepad, so the controls press keys: /dev/uinput: %s", strerror(error));
	return error;
}

int gamepad_follow_settings(struct gamepad *gamepad, const struct settings *settings) {
	bool was_wanted = gamepad->is_wanted;
	gamepad->is_wanted = false;
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		gamepad->is_wanted |= control->gamepad != GAMEPAD_NONE && !control->hidden;
	}
	if (!gamepad->is_wanted) {
		unplug(gamepad);
	}
	return gamepad->is_wanted && !was_wanted ? plug(gamepad) : 0;
}

/* Life */

/* As sd_listen_fds(3) has it. */
static bool service_passed_uinput(void) {
	const char *pid = getenv("LISTEN_PID");
	const char *names = getenv("LISTEN_FDNAMES");
	return pid && names && strtol(pid, NULL, 10) == getpid() && strcmp(names, "uinput") == 0;
}

void gamepad_init(struct gamepad *gamepad) {
	*gamepad = (struct gamepad){.passed_fd = -1, .fd = -1};
	if (service_passed_uinput() && fcntl(PASSED_FD, F_SETFD, FD_CLOEXEC) == 0) {
		gamepad->passed_fd = PASSED_FD;
		// uinput can make a keyboard too, and the game, as the same user, could take it by ptrace.
		prctl(PR_SET_DUMPABLE, 0);
		unsetenv("LISTEN_PID");
		unsetenv("LISTEN_FDS");
		unsetenv("LISTEN_FDNAMES");
	}
}

void gamepad_finish(struct gamepad *gamepad) {
	unplug(gamepad);
}
