/* The SDL 2 probe. SDL_VIDEODRIVER picks its window system, as for a real game. */
#include <SDL.h>
#include <SDL_syswm.h>
#include <wayland-client.h>

#include "probe.h"

static SDL_Window *window;

static void require(bool succeeded) {
	if (!succeeded) {
		die("%s", SDL_GetError());
	}
}

static void run_mode(const double *numbers) {
	SDL_DisplayMode mode = {.w = (int)numbers[0], .h = (int)numbers[1]};
	SDL_SetWindowSize(window, mode.w, mode.h);
	require(SDL_SetWindowDisplayMode(window, &mode) == 0);
	require(SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN) == 0);
}

static void run_desktop(const double *numbers) {
	require(SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP) == 0);
}

static void run_lock(const double *numbers) {
	require(SDL_SetRelativeMouseMode(SDL_TRUE) == 0);
}

static void run_free(const double *numbers) {
	require(SDL_SetRelativeMouseMode(SDL_FALSE) == 0);
}

static void run_gamepad(const double *numbers) {
	SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); // or SDL would centre it itself
	require(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0);
}

/* A square wave at a quarter of full scale. */
static void fill_with_tone(void *unused, Uint8 *bytes, int count) {
	Sint16 *samples = (void *)bytes;
	for (int i = 0; i < count / 2; i++) {
		samples[i] = i & 64 ? 8192 : -8192;
	}
}

static void run_tone(const double *numbers) {
	SDL_AudioSpec wanted = {.freq = 48000,
		.format = AUDIO_S16SYS,
		.channels = 1,
		.samples = 4096,
		.callback = fill_with_tone};
	require(SDL_OpenAudio(&wanted, NULL) == 0);
	SDL_PauseAudio(0);
}

const struct command system_commands[] = {
	{"mode", 2, run_mode},
	{"desktop", 0, run_desktop},
	{"lock", 0, run_lock},
	{"free", 0, run_free},
	{"gamepad", 0, run_gamepad},
	{"tone", 0, run_tone},
	{0},
};

int system_open(const struct window_options *wanted) {
	SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
	require(SDL_Init(SDL_INIT_VIDEO) == 0);
	if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
		SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // on Wayland, SDL draws only with GL
	}
	window = SDL_CreateWindow(wanted->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
		wanted->width_px, wanted->height_px, wanted->width_px ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
	require(window != NULL);
	return -1;
}

static void handle_window_event(const SDL_WindowEvent *event) {
	switch (event->event) {
	case SDL_WINDOWEVENT_SHOWN:
		report_shown("main");
		break;
	case SDL_WINDOWEVENT_SIZE_CHANGED:
		report_size(event->data1, event->data2);
		break;
	case SDL_WINDOWEVENT_FOCUS_GAINED:
	case SDL_WINDOWEVENT_FOCUS_LOST:
		report_focus("main", event->event == SDL_WINDOWEVENT_FOCUS_GAINED);
		break;
	default:
		break;
	}
}

static void handle_button(const SDL_MouseButtonEvent *event) {
	static const enum button buttons[] = {[SDL_BUTTON_LEFT] = BUTTON_LEFT,
		[SDL_BUTTON_MIDDLE] = BUTTON_MIDDLE,
		[SDL_BUTTON_RIGHT] = BUTTON_RIGHT};
	report_button("main", event->button <= SDL_BUTTON_RIGHT ? buttons[event->button] : BUTTON_OTHER,
		event->state == SDL_PRESSED, event->x, event->y);
}

void system_dispatch(void) {
	for (SDL_Event event; SDL_PollEvent(&event);) {
		switch (event.type) {
		case SDL_WINDOWEVENT:
			handle_window_event(&event.window);
			break;
		case SDL_MOUSEMOTION:
			report_motion("main", event.motion.x, event.motion.y);
			if (SDL_GetRelativeMouseMode()) {
				report_delta(event.motion.xrel, event.motion.yrel);
			}
			break;
		case SDL_MOUSEBUTTONDOWN:
		case SDL_MOUSEBUTTONUP:
			handle_button(&event.button);
			break;
		case SDL_CONTROLLERDEVICEADDED:
			require(SDL_GameControllerOpen(event.cdevice.which) != NULL);
			log_event("gamepad state=added");
			break;
		case SDL_CONTROLLERAXISMOTION:
			log_event("axis name=%s value=%.3f",
				SDL_GameControllerGetStringForAxis(event.caxis.axis),
				(double)event.caxis.value / SDL_JOYSTICK_AXIS_MAX);
			break;
		case SDL_CONTROLLERBUTTONDOWN:
		case SDL_CONTROLLERBUTTONUP:
			log_event("pad name=%s value=%d",
				SDL_GameControllerGetStringForButton(event.cbutton.button), event.cbutton.state);
			break;
		case SDL_MOUSEWHEEL:
			report_wheel(event.wheel.y, event.wheel.mouseX, event.wheel.mouseY);
			break;
		default:
			break;
		}
	}
}

/* SDL has no round trip of its own. */
void system_sync(void) {
	SDL_SysWMinfo native;
	SDL_VERSION(&native.version);
	require(SDL_GetWindowWMInfo(window, &native));
	if (native.subsystem == SDL_SYSWM_X11) {
		XSync(native.info.x11.display, False);
	} else {
		wl_display_roundtrip(native.info.wl.display);
	}
	system_dispatch();
}

void system_draw(void) {
	SDL_Surface *surface = SDL_GetWindowSurface(window);
	require(surface != NULL);
	for (int i = 0; i < QUARTER_COUNT; i++) {
		struct patch patch = picture_quarter(i, surface->w, surface->h);
		SDL_Rect area = {patch.area.x, patch.area.y, patch.area.width, patch.area.height};
		SDL_FillRect(surface, &area, patch.argb);
	}
	SDL_UpdateWindowSurface(window);
}

struct mouse system_mouse(void) {
	int x, y;
	Uint32 held = SDL_GetMouseState(&x, &y);
	unsigned left = !!(held & SDL_BUTTON_LMASK), right = !!(held & SDL_BUTTON_RMASK);
	return (struct mouse){x, y, left << BUTTON_LEFT | right << BUTTON_RIGHT};
}

struct area system_window(void) {
	struct area area = {0};
	SDL_GetWindowSize(window, &area.width, &area.height);
	return area;
}

void system_warp(double x, double y) {
	SDL_WarpMouseInWindow(window, (int)x, (int)y);
}
