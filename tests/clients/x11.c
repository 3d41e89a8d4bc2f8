/* The X11 probe, in plain Xlib. */
#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <X11/extensions/XInput2.h>
#include <stdio.h>
#include <unistd.h>

#include "probe.h"

static Display *display;
static Window root, main_window, popup, dialog;
static struct window_options options;
static struct area size;
static bool cursor_hidden;

static const char *window_name(Window window) {
	if (window == main_window) {
		return "main";
	}
	return window == popup ? "popup" : "dialog";
}

static void fill(Drawable target, struct patch patch) {
	GC context = DefaultGC(display, DefaultScreen(display));
	XSetForeground(display, context, patch.argb);
	XFillRectangle(display, target, context, patch.area.x, patch.area.y, (unsigned)patch.area.width,
		(unsigned)patch.area.height);
}

static void set_cursor(void) {
	unsigned side = (unsigned)cursor_patch.area.width;
	Pixmap mask = XCreatePixmap(display, root, side, side, 1);
	GC context = XCreateGC(display, mask, GCForeground, &(XGCValues){.foreground = !cursor_hidden});
	XFillRectangle(display, mask, context, 0, 0, side, side);
	XColor white = {.red = 0xffff, .green = 0xffff, .blue = 0xffff};
	Cursor cursor = XCreatePixmapCursor(display, mask, mask, &white, &white, 0, 0);
	XDefineCursor(display, main_window, cursor);
	XFreeCursor(display, cursor);
	XFreeGC(display, context);
	XFreePixmap(display, mask);
}

static Window create_window(struct patch patch, bool override_redirect) {
	XSetWindowAttributes attributes = {
		.background_pixel = patch.argb,
		.override_redirect = override_redirect,
		.event_mask = ExposureMask | StructureNotifyMask | PointerMotionMask | ButtonPressMask |
			ButtonReleaseMask | KeyPressMask | KeyReleaseMask | EnterWindowMask | LeaveWindowMask |
			FocusChangeMask,
	};
	Window window = XCreateWindow(display, root, patch.area.x, patch.area.y,
		(unsigned)patch.area.width, (unsigned)patch.area.height, 0, CopyFromParent, InputOutput,
		CopyFromParent, CWBackPixel | CWOverrideRedirect | CWEventMask, &attributes);
	Atom protocols[] = {
		XInternAtom(display, "_NET_WM_PING", False),
		XInternAtom(display, "WM_DELETE_WINDOW", False),
	};
	XSetWMProtocols(display, window, protocols, 2);
	return window;
}

static void fix_size(Window window, int width, int height) {
	XSizeHints hints = {.flags = PMinSize | PMaxSize,
		.min_width = width,
		.max_width = width,
		.min_height = height,
		.max_height = height};
	XSetWMNormalHints(display, window, &hints);
}

static void run_show(const double *numbers) {
	// As large as the screen from the start, so that no resize is still to come once it is ready.
	XWindowAttributes screen;
	XGetWindowAttributes(display, root, &screen);
	size = options.width_px ? (struct area){0, 0, options.width_px, options.height_px}
							: (struct area){0, 0, screen.width, screen.height};
	main_window = create_window((struct patch){.area = size}, false);
	if (options.width_px && !options.reopens) {
		fix_size(main_window, size.width, size.height);
	}
	XStoreName(display, main_window, options.title);
	XSetClassHint(display, main_window, &(XClassHint){"probe", "Probe"});
	set_cursor();
	XMapWindow(display, main_window);
}

static void close_window(Window *window) {
	if (*window) {
		XDestroyWindow(display, *window);
	}
	*window = None;
}

static void run_dismiss(const double *numbers) {
	close_window(&popup);
	close_window(&dialog);
}

static void run_hide(const double *numbers) {
	run_dismiss(NULL);
	close_window(&main_window);
}

static void run_hide_main(const double *numbers) {
	close_window(&main_window);
}

static void run_resize(const double *numbers) {
	fix_size(main_window, (int)numbers[0], (int)numbers[1]);
	XResizeWindow(display, main_window, (unsigned)numbers[0], (unsigned)numbers[1]);
}

static void run_popup(const double *numbers) {
	popup = create_window(popup_patch, true);
	XMapWindow(display, popup);
}

static void run_dialog(const double *numbers) {
	dialog = create_window(dialog_patch, false);
	XSetTransientForHint(display, dialog, main_window);
	XMapWindow(display, dialog);
}

/* TYPE UNMANAGED X Y WIDTH HEIGHT: in the dialog's place, with no parent. */
static void run_window(const double *numbers) {
	static const char *const types[] = {"NORMAL", "UTILITY", "DIALOG", "SPLASH", "TOOLBAR",
		"TOOLTIP", "NOTIFICATION", "POPUP_MENU"};
	struct area area = {(int)numbers[2], (int)numbers[3], (int)numbers[4], (int)numbers[5]};
	dialog = create_window((struct patch){area, dialog_patch.argb}, numbers[1] != 0);
	char name[64];
	snprintf(name, sizeof(name), "_NET_WM_WINDOW_TYPE_%s", types[(int)numbers[0]]);
	Atom type = XInternAtom(display, name, False);
	XChangeProperty(display, dialog, XInternAtom(display, "_NET_WM_WINDOW_TYPE", False), XA_ATOM,
		32, PropModeReplace, (unsigned char *)&type, 1);
	XMapWindow(display, dialog);
}

/* COUNT PAUSE_MS: small dialogs, which stay until the probe ends. */
static void run_crowd(const double *numbers) {
	for (int i = 0; i < (int)numbers[0]; i++) {
		Window window = create_window((struct patch){{0, 0, 40, 30}, dialog_patch.argb}, false);
		XSetTransientForHint(display, window, main_window);
		XMapWindow(display, window);
		if (numbers[1] > 0) {
			system_sync();
			usleep((useconds_t)(numbers[1] * 1000));
		}
	}
}

static void run_activate(const double *numbers) {
	XEvent request = {.xclient = {.type = ClientMessage,
						  .window = main_window,
						  .message_type = XInternAtom(display, "_NET_ACTIVE_WINDOW", False),
						  .format = 32,
						  .data.l = {1}}};
	XSendEvent(display, root, False, SubstructureNotifyMask | SubstructureRedirectMask, &request);
}

/* Like a program from before _NET_WM_PING. */
static void run_no_ping(const double *numbers) {
	XSetWMProtocols(display, main_window, NULL, 0);
}

static void run_cursor(const double *numbers) {
	cursor_hidden = numbers[0] == 0;
	set_cursor();
}

static void run_confine(const double *numbers) {
	if (XGrabPointer(display, main_window, True, 0, GrabModeAsync, GrabModeAsync, main_window, None,
			CurrentTime) != GrabSuccess) {
		die("cannot grab the pointer");
	}
}

/* Xwayland turns a confined, hidden pointer into a lock. */
static void run_lock(const double *numbers) {
	run_cursor((double[]){0});
	run_confine(NULL);
}

static void run_free(const double *numbers) {
	XUngrabPointer(display, CurrentTime);
}

const struct command system_commands[] = {
	{"show", 0, run_show},
	{"hide", 0, run_hide},
	{"hide-main", 0, run_hide_main},
	{"resize", 2, run_resize},
	{"popup", 0, run_popup},
	{"dialog", 0, run_dialog},
	{"dismiss", 0, run_dismiss},
	{"window", 6, run_window},
	{"crowd", 2, run_crowd},
	{"activate", 0, run_activate},
	{"no-ping", 0, run_no_ping},
	{"lock", 0, run_lock},
	{"confine", 0, run_confine},
	{"free", 0, run_free},
	{"cursor", 1, run_cursor},
	{0},
};

static void handle_button(const XButtonEvent *event) {
	static const enum button buttons[] = {
		[Button1] = BUTTON_LEFT, [Button2] = BUTTON_MIDDLE, [Button3] = BUTTON_RIGHT};
	bool down = event->type == ButtonPress;
	if (event->button != Button4 && event->button != Button5) {
		report_button(window_name(event->window),
			event->button <= Button3 ? buttons[event->button] : BUTTON_OTHER, down, event->x,
			event->y);
	} else if (down) {
		report_wheel(event->button == Button4 ? 1 : -1, event->x, event->y);
	}
}

static void handle_key(XKeyEvent *event) {
	static bool held[256];
	bool down = event->type == KeyPress;
	if (down && held[event->keycode]) {
		return; // the X server's own repeat
	}
	held[event->keycode] = down;
	KeySym symbol;
	XLookupString(event, NULL, 0, &symbol, NULL);
	const char *name = XKeysymToString(symbol);
	report_key(event->keycode - 8, name ? name : "NoSymbol", down);
}

static void handle_message(XEvent *event) {
	if ((Atom)event->xclient.data.l[0] == XInternAtom(display, "_NET_WM_PING", False)) {
		event->xclient.window = root;
		XSendEvent(display, root, False, SubstructureNotifyMask | SubstructureRedirectMask, event);
	} else {
		log_event("close");
	}
}

/* Xwayland's absolute pointer has raw events too, which hold positions. */
static bool is_relative(int device_id) {
	int count;
	bool relative = false;
	XIDeviceInfo *device = XIQueryDevice(display, device_id, &count);
	for (int i = 0; i < device->num_classes; i++) {
		const XIValuatorClassInfo *axis = (const void *)device->classes[i];
		relative |=
			axis->type == XIValuatorClass && axis->number == 0 && axis->mode == XIModeRelative;
	}
	XIFreeDeviceInfo(device);
	return relative;
}

static void handle_raw_motion(XGenericEventCookie *cookie) {
	if (!XGetEventData(display, cookie)) {
		return;
	}
	const XIRawEvent *event = cookie->data;
	const unsigned char *axes = event->valuators.mask;
	// The master pointer repeats each event, and twice under a grab.
	if (event->deviceid == event->sourceid && XIMaskIsSet(axes, 0) && XIMaskIsSet(axes, 1) &&
		is_relative(event->sourceid)) {
		report_delta(event->raw_values[0], event->raw_values[1]);
	}
	XFreeEventData(display, cookie);
}

static void paint_quarters(void) {
	for (int i = 0; i < QUARTER_COUNT; i++) {
		fill(main_window, picture_quarter(i, size.width, size.height));
	}
}

static void handle_event(XEvent *event) {
	const char *window = window_name(event->xany.window);
	bool is_main = event->xany.window == main_window;
	switch (event->type) {
	case MapNotify:
		report_shown(window);
		break;
	case ConfigureNotify:
		if (is_main) {
			size = (struct area){0, 0, event->xconfigure.width, event->xconfigure.height};
			report_size(size.width, size.height);
		}
		break;
	case Expose:
		if (is_main) {
			paint_quarters();
		}
		break;
	case EnterNotify:
		log_event("enter x=%d y=%d window=%s", event->xcrossing.x, event->xcrossing.y, window);
		break;
	case LeaveNotify:
		log_event("leave window=%s", window);
		break;
	case MotionNotify:
		report_motion(window, event->xmotion.x, event->xmotion.y);
		break;
	case ButtonPress:
	case ButtonRelease:
		handle_button(&event->xbutton);
		break;
	case KeyPress:
	case KeyRelease:
		handle_key(&event->xkey);
		break;
	case FocusIn:
	case FocusOut:
		// Like games, it ignores the focus that follows the pointer until a window is given it.
		if (event->xfocus.detail != NotifyPointer) {
			report_focus(window, event->type == FocusIn);
		}
		break;
	case ClientMessage:
		handle_message(event);
		break;
	case MappingNotify:
		XRefreshKeyboardMapping(&event->xmapping);
		break;
	case GenericEvent:
		handle_raw_motion(&event->xcookie);
		break;
	default:
		break;
	}
}

static int handle_lost_display(Display *lost) {
	report_disconnected();
}

int system_open(const struct window_options *wanted) {
	options = *wanted;
	display = XOpenDisplay(NULL);
	if (!display) {
		die("cannot connect to an X display");
	}
	XSetIOErrorHandler(handle_lost_display);
	XkbSetDetectableAutoRepeat(display, True, NULL);
	root = DefaultRootWindow(display);
	XIQueryVersion(display, &(int){2}, &(int){2});
	unsigned char raw_motion[XIMaskLen(XI_RawMotion)] = {0};
	XISetMask(raw_motion, XI_RawMotion);
	XISelectEvents(display, root, &(XIEventMask){XIAllDevices, sizeof(raw_motion), raw_motion}, 1);
	run_show(NULL);
	return ConnectionNumber(display);
}

void system_dispatch(void) {
	while (XPending(display)) {
		XEvent event;
		XNextEvent(display, &event);
		handle_event(&event);
	}
}

void system_sync(void) {
	XSync(display, False);
	system_dispatch();
}

void system_draw(void) {
	if (main_window) {
		fill(main_window, picture_quarter(0, 2, 2));
	}
}

struct mouse system_mouse(void) {
	Window ignored;
	int root_x, root_y, x, y;
	unsigned held;
	XQueryPointer(display, main_window ? main_window : root, &ignored, &ignored, &root_x, &root_y,
		&x, &y, &held);
	unsigned left = !!(held & Button1Mask), right = !!(held & Button3Mask);
	return (struct mouse){x, y, left << BUTTON_LEFT | right << BUTTON_RIGHT};
}

struct area system_window(void) {
	return size;
}

void system_warp(double x, double y) {
	XWarpPointer(display, None, main_window, 0, 0, 0, 0, (int)x, (int)y);
}
