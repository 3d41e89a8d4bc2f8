/* Every setting, as plain data. src/config/table.c gives each its name, range and default. */
#pragma once

#include <stddef.h>

#include "core/base/action.h"
#include "core/base/framing.h"
#include "core/base/gamepad.h"

/* Sizes of text include the NUL. */
enum {
	NAME_MAX_BYTES = 40,
	TEXT_MAX_BYTES = 128,
	COMMAND_MAX_BYTES = 4096,
	LAUNCH_MAX_BYTES = 512,
	REGIONS_MAX = 64,
	GAINS_MAX = 8,
	DEVICES_MAX = 16,
	LAYERS_MAX = 16,
	WORDS_MAX = 16,
	CONTROLS_MAX = 512,
};

enum mode { MODE_POINT, MODE_DIRECT, MODE_HOVER, MODE_TRACKPAD, MODE_LOOK };
enum direction { DIRECTION_LEFT, DIRECTION_RIGHT, DIRECTION_UP, DIRECTION_DOWN, DIRECTION_COUNT };

enum binding {
	BIND_TAP,
	BIND_LONG_PRESS,
	BIND_DRAG,
	BIND_HOLD_DRAG,
	BIND_TAP_DRAG,
	BIND_TWO_FINGER_TAP,
	BIND_THREE_FINGER_TAP,
	BIND_TWO_FINGER_DRAG,
	BIND_LIFT_ONE_DRAG,
	BIND_THREE_FINGER_DRAG,
	BIND_PINCH_OUT,
	BIND_PINCH_IN,
	BIND_TWIST_RIGHT,
	BIND_TWIST_LEFT,
	BIND_TILT_DOWN,
	BIND_TILT_UP,
	BIND_CANCEL_DRAG,
	BIND_PEN_TIP,
	BIND_PEN_ERASER,
	BIND_PEN_BUTTON1,
	BIND_PEN_BUTTON2,
	BIND_COUNT,
};

struct touch_settings {
	enum mode mode;
	double px_per_mm; // 0: measured
	double threshold_mm;
	int threshold_min_px;
	bool slip; // a quick tap may pass the threshold
	int mend_ms;
	int long_press_ms;
	bool hold_long_press;
	int tap_max_ms;
	int tap_drag_ms;
	int drag_delay_ms;
	int double_tap_ms;
	double double_tap_mm;
	int multi_tap_ms;
	double grip_border_mm;
	double pinch_step_percent;
	bool check_pinch; // against the picture
	double twist_step_degrees;
	double tilt_step_mm;
	double scroll_step_mm;
	double trackpad_gain;
	double trackpad_acceleration;
	bool x11_deltas;
};

enum pan_style {
	PAN_DRAG,
	PAN_STEPS,
	PAN_KEYS,
	PAN_EDGES,
	PAN_TAPS,
	PAN_WHEEL,
	PAN_RECENTRE,
	PAN_JOYSTICK
};

/* Whether the map's travel depends on how long something is held. */
static inline bool pan_style_is_timed(enum pan_style style) {
	return style == PAN_KEYS || style == PAN_EDGES || style == PAN_JOYSTICK;
}

struct pan_settings {
	enum pan_style style;
	bool check; // against the picture, with other methods to go on to
	struct action button;
	bool invert;
	double gain;        // of a pan that holds a button
	struct point ratio; // the map's travel for each pixel of the pointer's
	int min_hold_ms;
	int inertia_ms;                      // 0: none
	struct action keys[DIRECTION_COUNT]; // each moves the camera that way
	double key_step_mm;
	int key_step_ms;
	int catch_up_ms;
	struct point step_px;   // the map's travel in one step, in the game's pixels; 0: unknown
	struct point centre_px; // where a recentring click's target goes, from the picture's middle
};

enum pacing { PACING_FRAMES, PACING_FIXED, PACING_OFF };

struct pacing_settings {
	enum pacing mode;
	int step_ms;
	int min_step_ms;
	double slowest_fps;
	int unresponsive_ms;
};

/* Off keeps the band, so that nothing scrolls. None has no band either. */
enum edge_output { EDGE_POINTER, EDGE_KEYS, EDGE_OFF, EDGE_NONE };

struct edge_settings {
	enum edge_output output;
	double band_px, min_band_px, sensitivity, interface_scale;
	int dwell_ms;
	double entry_push;
	int pulse_ms;
	bool ends_drag;
	double click_margin_px;
	double side_share[DIRECTION_COUNT]; // of the band's width
	double snap_mm;
};

struct relative_settings {
	bool enabled;
	struct point gain; // the game's pixels for each count of the mouse
	struct action capture;
	double trust_s;
};

struct gain_settings {
	char name[NAME_MAX_BYTES]; // the game's size, as in "640x480"
	struct point gain;
	struct point offset_px; // from the picture's corner to where the cursor stops, at the top left
};

struct region_settings {
	char name[NAME_MAX_BYTES];
	struct rect game_px; // a negative x or y counts from the right or the bottom
};

struct device_settings {
	char name[NAME_MAX_BYTES]; // part of the device's name
	char output[NAME_MAX_BYTES];
	double calibration[6];
	struct size size_mm;
	bool ignore;
	bool finger;
};

#define MAIN_LAYER "main" // always exists

struct layer_settings {
	char name[NAME_MAX_BYTES];
	int guard_ms;
};

/* What an action does in this game, for the legend. */
struct words_settings {
	char name[NAME_MAX_BYTES]; // the action
	char press[ACTION_TEXT_MAX], drag[ACTION_TEXT_MAX];
};

enum control_type {
	CONTROL_BUTTON,
	CONTROL_LATCH,
	CONTROL_AIM,
	CONTROL_STICK,
	CONTROL_LOOK, // from here on, none can work a gamepad
	CONTROL_DPAD,
	CONTROL_REPEAT,
	CONTROL_SEQUENCE,
	CONTROL_RADIAL,
};

enum { ITEMS_MAX = 8 };

/* Row by row, so that `anchor % 3` is the column and `anchor / 3` the row. */
enum anchor {
	ANCHOR_TOP_LEFT,
	ANCHOR_TOP,
	ANCHOR_TOP_RIGHT,
	ANCHOR_LEFT,
	ANCHOR_CENTRE,
	ANCHOR_RIGHT,
	ANCHOR_BOTTOM_LEFT,
	ANCHOR_BOTTOM,
	ANCHOR_BOTTOM_RIGHT,
};

/* Millimetres, or a percentage of the output's side. */
struct length {
	double value;
	bool percent;
};

struct control_settings {
	char name[NAME_MAX_BYTES];
	enum control_type type;
	char layer[NAME_MAX_BYTES];
	char label[NAME_MAX_BYTES];
	bool round;
	bool hidden;
	enum anchor anchor;
	struct length x, y, width, height; // x and y lead inwards from the anchor
	struct action action;              // for a stick, the outer ring's
	char switch_to[NAME_MAX_BYTES];
	struct action keys[DIRECTION_COUNT];
	double radius_mm, dead_zone;
	struct action items[ITEMS_MAX]; // of a sequence or a radial menu
	int interval_ms;
	enum gamepad_part gamepad; // in place of its actions, while there is a gamepad
};

enum { PIN_LEAST_DIGITS = 4, PIN_MOST_DIGITS = 12 };

enum game_kind {
	KIND_AUTO,
	KIND_STRATEGY,
	KIND_ADVENTURE,
	KIND_CARDS,
	KIND_SHOOTER,
	KIND_ACTION,
	KIND_MARBLE,
	KIND_PLATFORMER,
	KIND_GAMEPAD,
	KIND_TRACKPAD,
	KIND_COUNT,
};

enum presence { PRESENCE_AUTO, PRESENCE_SHOW, PRESENCE_HIDE };
enum restart { RESTART_AUTO, RESTART_NEVER, RESTART_ALWAYS, RESTART_TAP };
enum pause { PAUSE_NEVER, PAUSE_BLANK };
enum turns { TURNS_LANDSCAPE, TURNS_PORTRAIT, TURNS_ANY };
enum picture_filter { PICTURE_LINEAR, PICTURE_NEAREST };

enum control_place { PLACE_OVER, PLACE_BESIDE };
enum keyboard_place { KEYBOARD_DOCKED, KEYBOARD_FLOATING };
enum magnifier_form { MAGNIFIER_ZOOM, MAGNIFIER_LOUPE };
enum { MAGNIFIER_LEAST = 2, MAGNIFIER_MOST = 4 };

enum menu_gesture { MENU_BY_SWIPE, MENU_BY_HOLD, MENU_BY_NOTHING };

enum menu_item {
	MENU_KEYBOARD,
	MENU_ESCAPE,
	MENU_MAGNIFIER,
	MENU_CONTROLS,
	MENU_MODE,
	MENU_KIND,
	MENU_SETTINGS,
	MENU_FIT,
	MENU_LEGEND,
	MENU_RESTART,
	MENU_QUIT,
	MENU_FULLSCREEN,
	MENU_MINIMISE,
	MENU_VOLUME,
	MENU_BRIGHTNESS,
	MENU_BATTERY,
	MENU_ITEMS_AUTO, // stands for all of the above, but for none in a kiosk
};

enum { MENU_ITEM_COUNT = MENU_ITEMS_AUTO };

static inline unsigned menu_item_bit(enum menu_item item) {
	return 1U << item;
}

struct menu_settings {
	unsigned items;      // of menu_item_bit()
	enum direction side; // the edge that lies that way
	enum menu_gesture gesture;
	double edge_mm;
	int handle_ms;
};

/* Shortcut n runs the built-in action CODE_LEGEND + n. */
enum { SHORTCUT_COUNT = CODE_QUIT - CODE_LEGEND + 1 };
enum { TRANSFORM_AUTO = 8, TRANSFORM_SENSOR }; // after the eight of wl_output_transform

struct output_mode {
	int width_px, height_px; // 0: the output's preferred mode
	double refresh_hz;       // 0: the highest
};

struct launch_settings {
	char environment[LAUNCH_MAX_BYTES], arguments[LAUNCH_MAX_BYTES];
	int wait_s;
};

struct settings {
	struct touch_settings touch;
	struct action bind[BIND_COUNT];
	struct pan_settings pan;
	struct {
		double pan, zoom, rotate;
	} speed;
	struct {
		int counts_per_turn;
		double vertical_gain;
		bool needs_lock;
	} look;
	struct pacing_settings pacing;
	struct edge_settings edge;
	struct relative_settings relative;
	struct action shortcuts[SHORTCUT_COUNT][2]; // primary and alternate
	struct {
		enum presence force;
		bool show_after_touch;
	} cursor;
	struct {
		enum scaling scaling;
		enum shape shape;
		enum picture_filter filter;
		struct size size_px; // asked of the game; 0x0: the output's
	} picture;
	struct {
		char name[NAME_MAX_BYTES];
		struct output_mode mode;
		int transform;
		enum turns turns;
		double scale;
		bool draw_late;
		int blank_s;
		bool allow_inhibit;
	} output;
	struct {
		char layout[NAME_MAX_BYTES], variant[NAME_MAX_BYTES], options[TEXT_MAX_BYTES];
	} keyboard;
	struct {
		bool tap, natural_scroll;
	} touchpad;
	struct {
		enum presence show;
		char layer[NAME_MAX_BYTES];
		double opacity;
		enum control_place place;
		int fade_s; // 0: never
		bool slide;
		bool dialog_bar;
		enum keyboard_place keyboard;
		char font[NAME_MAX_BYTES], language[NAME_MAX_BYTES];
	} overlay;
	struct menu_settings menu;
	struct {
		enum magnifier_form form;
		double factor;
	} magnifier;
	struct {
		bool offer, hint;
		char methods[TEXT_MAX_BYTES]; // only the watcher reads them
	} fit;
	struct {
		bool ring, debug;
	} feedback;
	struct {
		char command[COMMAND_MAX_BYTES];
		bool match;
		enum restart restart;
		enum pause pause;
		int restart_guard_ms, stop_timeout_ms, backoff_ms, backoff_max_ms;
	} game;
	struct launch_settings launch;
	struct {
		enum game_kind kind;
	} play;
	struct {
		bool allow_vt_switch, allow_quit, is_public, has_network;
		double reset_s;
		char pin[TEXT_MAX_BYTES]; // as crypt() hashes it
		char title[TEXT_MAX_BYTES], welcome[2 * TEXT_MAX_BYTES], languages[NAME_MAX_BYTES];
	} kiosk;

	int region_count, gain_count, device_count, layer_count, words_count, control_count;
	struct region_settings regions[REGIONS_MAX];
	struct gain_settings gains[GAINS_MAX];
	struct device_settings devices[DEVICES_MAX];
	struct layer_settings layers[LAYERS_MAX];
	struct words_settings words[WORDS_MAX];
	struct control_settings controls[CONTROLS_MAX];
};

/* Unused controls are most of the structure. Left uncopied, their pages cost no memory. */
static inline size_t settings_used_bytes(const struct settings *settings) {
	return offsetof(struct settings, controls) +
		(size_t)settings->control_count * sizeof *settings->controls;
}

/* Names as settings and replies spell them, indexed by the enum and ended by NULL. */
extern const char *const mode_names[];
extern const char *const transform_names[]; // by wl_output_transform
extern const char *const presence_names[];
extern const char *const anchor_names[];
extern const char *const control_type_names[];
extern const char *const menu_item_names[];

/* The unit step from the edge that lies that way towards the middle. */
struct point direction_inwards(enum direction side);

bool mode_has_gesture(enum mode mode, enum binding binding);
/* Whether a gesture has an action, and the mode lets it be used. */
bool binding_is_live(const struct settings *settings, enum mode mode, enum binding binding);
/* Whether a control is on that layer or a section declares it. */
bool layer_exists(const struct settings *settings, const char *name);
/* Whether it is "keyboard" with no control on it, and so stands for the on-screen keyboard. */
bool layer_is_keyboard(const struct settings *settings, const char *name);
/* Whether it shows while that layer does. */
bool control_is_on_layer(const struct control_settings *control, const char *layer);
/* Up to the last that has an action. */
int control_item_count(const struct control_settings *control);
/* Whether a finger on one could stay on the other: they differ at most in looks and place. */
bool control_acts_alike(const struct control_settings *a, const struct control_settings *b);
/* The first [device] section whose name is part of this one, else the defaults. */
const struct device_settings *device_settings_for(
	const struct settings *settings, const char *name);
/* How well an output of that name would do. Higher is better; 0 is never used. */
int output_rank(const struct settings *settings, const char *name);
