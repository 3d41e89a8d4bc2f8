/* Names, ranges and defaults. docs/tapbooth.5.scd says what each is for. */
#include "config/table.h"

#define IN(type, member) offsetof(type, member), sizeof(((type *)0)->member)
#define AT(member) IN(struct settings, member)
#define IN_DEVICE(member) IN(struct device_settings, member)
#define IN_CONTROL(member) IN(struct control_settings, member)
#define PRIMARY(code) AT(shortcuts[(code) - CODE_LEGEND][0])
#define ALTERNATE(code) AT(shortcuts[(code) - CODE_LEGEND][1])

#define PLAIN(kind) .type = VALUE_##kind
#define RANGE(kind, low, high) .type = VALUE_##kind, .min = (low), .max = (high)
#define ONE_OF(names) .type = VALUE_CHOICE, .choices = (names)
#define CHOICE(...) ONE_OF(((const char *const[]){__VA_ARGS__, NULL}))
#define MILLISECONDS(low) RANGE(INT, low, 60000)

const char *const kind_names[] = {"auto", "strategy", "adventure", "cards", "shooter", "action",
	"marble", "platformer", "gamepad", "trackpad", NULL};

static const struct setting game[] = {
	{"command", AT(game.command), "", PLAIN(COMMAND)},
	{"match", AT(game.match), "true", PLAIN(BOOL)},
	{"restart", AT(game.restart), "auto",
		CHOICE([RESTART_AUTO] = "auto", [RESTART_NEVER] = "never", [RESTART_ALWAYS] = "always",
			[RESTART_TAP] = "tap")},
	{"restart_guard_ms", AT(game.restart_guard_ms), "600", MILLISECONDS(0)},
	{"pause", AT(game.pause), "never", CHOICE([PAUSE_NEVER] = "never", [PAUSE_BLANK] = "blank")},
	{"backoff_ms", AT(game.backoff_ms), "250", MILLISECONDS(10)},
	{"backoff_max_ms", AT(game.backoff_max_ms), "30000", RANGE(INT, 10, 3600000)},
	{"stop_timeout_ms", AT(game.stop_timeout_ms), "5000", MILLISECONDS(1)},
	{0},
};

static const struct setting launch[] = {
	{"environment", AT(launch.environment), "", PLAIN(COMMAND)},
	{"arguments", AT(launch.arguments), "", PLAIN(COMMAND)},
	{"wait_s", AT(launch.wait_s), "15", RANGE(INT, 0, 86400)},
	{0},
};

static const struct setting play[] = {
	{"kind", AT(play.kind), "auto", ONE_OF(kind_names)},
	{0},
};

static const struct setting kiosk[] = {
	{"allow_vt_switch", AT(kiosk.allow_vt_switch), "false", PLAIN(BOOL)},
	{"allow_quit", AT(kiosk.allow_quit), "false", PLAIN(BOOL)},
	{"public", AT(kiosk.is_public), "false", PLAIN(BOOL)},
	{"reset_s", AT(kiosk.reset_s), "120", RANGE(REAL, 0.1, 86400)},
	{"network", AT(kiosk.has_network), "false", PLAIN(BOOL)},
	{"pin", AT(kiosk.pin), "", PLAIN(TEXT)},
	{"title", AT(kiosk.title), "", PLAIN(TEXT)},
	{"welcome", AT(kiosk.welcome), "", PLAIN(TEXT)},
	{"languages", AT(kiosk.languages), "", PLAIN(TEXT)},
	{0},
};

static const struct setting touch[] = {
	{"mode", AT(touch.mode), "point", ONE_OF(mode_names)},
	{"px_per_mm", AT(touch.px_per_mm), "0", RANGE(REAL, 0, 100), .machine = true},
	{"threshold_mm", AT(touch.threshold_mm), "3", RANGE(REAL, 0, 50)},
	{"threshold_min_px", AT(touch.threshold_min_px), "8", RANGE(INT, 1, 500)},
	{"slip", AT(touch.slip), "true", PLAIN(BOOL)},
	{"mend_ms", AT(touch.mend_ms), "38", RANGE(INT, 0, 2000), .machine = true},
	{"long_press_ms", AT(touch.long_press_ms), "600", MILLISECONDS(50)},
	{"hold_long_press", AT(touch.hold_long_press), "false", PLAIN(BOOL)},
	{"tap_max_ms", AT(touch.tap_max_ms), "1200", MILLISECONDS(50)},
	{"tap_drag_ms", AT(touch.tap_drag_ms), "200", MILLISECONDS(0)},
	{"drag_delay_ms", AT(touch.drag_delay_ms), "60", MILLISECONDS(0)},
	{"double_tap_ms", AT(touch.double_tap_ms), "500", MILLISECONDS(0)},
	{"double_tap_mm", AT(touch.double_tap_mm), "6", RANGE(REAL, 0, 50)},
	{"multi_tap_ms", AT(touch.multi_tap_ms), "400", MILLISECONDS(50)},
	{"grip_border_mm", AT(touch.grip_border_mm), "0", RANGE(REAL, 0, 50), .machine = true},
	{"pinch_step_percent", AT(touch.pinch_step_percent), "3", RANGE(REAL, 1, 400)},
	{"check_pinch", AT(touch.check_pinch), "false", PLAIN(BOOL)},
	{"twist_step_degrees", AT(touch.twist_step_degrees), "15", RANGE(REAL, 1, 90)},
	{"tilt_step_mm", AT(touch.tilt_step_mm), "5", RANGE(REAL, 0.5, 100)},
	{"scroll_step_mm", AT(touch.scroll_step_mm), "5", RANGE(REAL, 0.5, 100)},
	{"trackpad_gain", AT(touch.trackpad_gain), "1", RANGE(REAL, 0.1, 10)},
	{"trackpad_acceleration", AT(touch.trackpad_acceleration), "0", RANGE(REAL, 0, 10)},
	{"x11_deltas", AT(touch.x11_deltas), "false", PLAIN(BOOL)},
	{0},
};

static const struct setting bind[] = {
	{"tap", AT(bind[BIND_TAP]), "button-left", PLAIN(ACTION)},
	{"long_press", AT(bind[BIND_LONG_PRESS]), "button-right", PLAIN(ACTION)},
	{"drag", AT(bind[BIND_DRAG]), "button-left", PLAIN(DRAG_ACTION)},
	{"hold_drag", AT(bind[BIND_HOLD_DRAG]), "none", PLAIN(DRAG_ACTION)},
	{"tap_drag", AT(bind[BIND_TAP_DRAG]), "button-left", PLAIN(DRAG_ACTION)},
	{"two_finger_tap", AT(bind[BIND_TWO_FINGER_TAP]), "none", PLAIN(ACTION)},
	{"three_finger_tap", AT(bind[BIND_THREE_FINGER_TAP]), "none", PLAIN(ACTION)},
	{"two_finger_drag", AT(bind[BIND_TWO_FINGER_DRAG]), "pan", PLAIN(DRAG_ACTION)},
	{"lift_one_drag", AT(bind[BIND_LIFT_ONE_DRAG]), "hover", PLAIN(DRAG_ACTION)},
	{"three_finger_drag", AT(bind[BIND_THREE_FINGER_DRAG]), "scroll", PLAIN(DRAG_ACTION)},
	{"pinch_out", AT(bind[BIND_PINCH_OUT]), "wheel-up", PLAIN(ACTION)},
	{"pinch_in", AT(bind[BIND_PINCH_IN]), "wheel-down", PLAIN(ACTION)},
	{"twist_right", AT(bind[BIND_TWIST_RIGHT]), "none", PLAIN(ACTION)},
	{"twist_left", AT(bind[BIND_TWIST_LEFT]), "none", PLAIN(ACTION)},
	{"tilt_down", AT(bind[BIND_TILT_DOWN]), "none", PLAIN(ACTION)},
	{"tilt_up", AT(bind[BIND_TILT_UP]), "none", PLAIN(ACTION)},
	{"cancel_drag", AT(bind[BIND_CANCEL_DRAG]), "none", PLAIN(ACTION)},
	{"pen_tip", AT(bind[BIND_PEN_TIP]), "button-left", PLAIN(DRAG_ACTION)},
	{"pen_eraser", AT(bind[BIND_PEN_ERASER]), "button-right", PLAIN(DRAG_ACTION)},
	{"pen_button1", AT(bind[BIND_PEN_BUTTON1]), "button-right", PLAIN(DRAG_ACTION)},
	{"pen_button2", AT(bind[BIND_PEN_BUTTON2]), "button-middle", PLAIN(DRAG_ACTION)},
	{0},
};

static const struct setting pan[] = {
	{"style", AT(pan.style), "drag",
		CHOICE([PAN_DRAG] = "drag", [PAN_STEPS] = "steps", [PAN_KEYS] = "keys",
			[PAN_EDGES] = "edges", [PAN_TAPS] = "taps", [PAN_WHEEL] = "wheel",
			[PAN_RECENTRE] = "recentre", [PAN_JOYSTICK] = "joystick")},
	{"check", AT(pan.check), "false", PLAIN(BOOL)},
	{"button", AT(pan.button), "button-right", PLAIN(ACTION)},
	{"invert", AT(pan.invert), "false", PLAIN(BOOL)},
	{"gain", AT(pan.gain), "1", RANGE(REAL, 0.25, 3)},
	{"ratio_x", AT(pan.ratio.x), "1", RANGE(REAL, 0.05, 50)},
	{"ratio_y", AT(pan.ratio.y), "1", RANGE(REAL, 0.05, 50)},
	{"min_hold_ms", AT(pan.min_hold_ms), "250", MILLISECONDS(0)},
	{"inertia_ms", AT(pan.inertia_ms), "0", RANGE(INT, 0, 2000)},
	{"left", AT(pan.keys[DIRECTION_LEFT]), "Left", PLAIN(ACTION)},
	{"right", AT(pan.keys[DIRECTION_RIGHT]), "Right", PLAIN(ACTION)},
	{"up", AT(pan.keys[DIRECTION_UP]), "Up", PLAIN(ACTION)},
	{"down", AT(pan.keys[DIRECTION_DOWN]), "Down", PLAIN(ACTION)},
	{"key_step_mm", AT(pan.key_step_mm), "4", RANGE(REAL, 0.5, 100)},
	{"key_step_ms", AT(pan.key_step_ms), "50", RANGE(INT, 10, 1000)},
	{"catch_up_ms", AT(pan.catch_up_ms), "250", RANGE(INT, 0, 5000)},
	{"step_x_px", AT(pan.step_px.x), "0", RANGE(REAL, 0, 2000)},
	{"step_y_px", AT(pan.step_px.y), "0", RANGE(REAL, 0, 2000)},
	{"centre_x_px", AT(pan.centre_px.x), "0", RANGE(REAL, -8192, 8192)},
	{"centre_y_px", AT(pan.centre_px.y), "0", RANGE(REAL, -8192, 8192)},
	{0},
};

static const struct setting speed[] = {
	{"pan", AT(speed.pan), "1", RANGE(REAL, 0.25, 3)},
	{"zoom", AT(speed.zoom), "1", RANGE(REAL, 0.25, 3)},
	{"rotate", AT(speed.rotate), "1", RANGE(REAL, 0.25, 3)},
	{0},
};

static const struct setting look[] = {
	{"counts_per_turn", AT(look.counts_per_turn), "3840", RANGE(INT, 1, 1000000)},
	{"vertical_gain", AT(look.vertical_gain), "0.75", RANGE(REAL, -4, 4)},
	{"needs_lock", AT(look.needs_lock), "false", PLAIN(BOOL)},
	{0},
};

static const struct setting pacing[] = {
	{"mode", AT(pacing.mode), "frames",
		CHOICE([PACING_FRAMES] = "frames", [PACING_FIXED] = "fixed", [PACING_OFF] = "off")},
	{"step_ms", AT(pacing.step_ms), "50", RANGE(INT, 1, 2000)},
	{"min_step_ms", AT(pacing.min_step_ms), "35", RANGE(INT, 0, 2000)},
	{"slowest_fps", AT(pacing.slowest_fps), "5", RANGE(REAL, 0.5, 1000)},
	{"unresponsive_ms", AT(pacing.unresponsive_ms), "1000", MILLISECONDS(0)},
	{0},
};

static const struct setting edge[] = {
	{"output", AT(edge.output), "pointer",
		CHOICE([EDGE_POINTER] = "pointer", [EDGE_KEYS] = "keys", [EDGE_OFF] = "off",
			[EDGE_NONE] = "none")},
	{"band_px", AT(edge.band_px), "26", RANGE(REAL, 0, 500)},
	{"min_band_px", AT(edge.min_band_px), "10", RANGE(REAL, 0, 500)},
	{"sensitivity", AT(edge.sensitivity), "1", RANGE(REAL, 0.1, 4)},
	{"interface_scale", AT(edge.interface_scale), "1", RANGE(REAL, 0.25, 8)},
	{"dwell_ms", AT(edge.dwell_ms), "300", MILLISECONDS(0)},
	{"entry_push", AT(edge.entry_push), "0.35", RANGE(REAL, 0.01, 1)},
	{"pulse_ms", AT(edge.pulse_ms), "200", RANGE(INT, 20, 2000)},
	{"click_margin_px", AT(edge.click_margin_px), "0", RANGE(REAL, 0, 500)},
	{"ends_drag", AT(edge.ends_drag), "false", PLAIN(BOOL)},
	{"left", AT(edge.side_share[DIRECTION_LEFT]), "1", RANGE(REAL, 0, 8)},
	{"right", AT(edge.side_share[DIRECTION_RIGHT]), "1", RANGE(REAL, 0, 8)},
	{"top", AT(edge.side_share[DIRECTION_UP]), "1", RANGE(REAL, 0, 8)},
	{"bottom", AT(edge.side_share[DIRECTION_DOWN]), "1", RANGE(REAL, 0, 8)},
	{"snap_mm", AT(edge.snap_mm), "0", RANGE(REAL, 0, 50)},
	{0},
};

static const struct setting relative[] = {
	{"enabled", AT(relative.enabled), "false", PLAIN(BOOL)},
	{"gain_x", AT(relative.gain.x), "1", RANGE(REAL, 0.05, 20)},
	{"gain_y", AT(relative.gain.y), "1", RANGE(REAL, 0.05, 20)},
	{"capture", AT(relative.capture), "none", PLAIN(ACTION)},
	{"trust_s", AT(relative.trust_s), "3", RANGE(REAL, 0, 86400)},
	{0},
};

static const struct setting gain[] = {
	{"x", IN(struct gain_settings, gain.x), "1", RANGE(REAL, 0.05, 20)},
	{"y", IN(struct gain_settings, gain.y), "1", RANGE(REAL, 0.05, 20)},
	{"offset_x_px", IN(struct gain_settings, offset_px.x), "0", RANGE(REAL, -8192, 8192)},
	{"offset_y_px", IN(struct gain_settings, offset_px.y), "0", RANGE(REAL, -8192, 8192)},
	{0},
};

// No letters, so that the defaults exist on every keyboard layout.
static const struct setting shortcut[] = {
	{"legend", PRIMARY(CODE_LEGEND), "Ctrl+Shift+F1", PLAIN(SHORTCUT)},
	{"legend_alt", ALTERNATE(CODE_LEGEND), "none", PLAIN(SHORTCUT)},
	{"controls", PRIMARY(CODE_CONTROLS), "Ctrl+Shift+F2", PLAIN(SHORTCUT)},
	{"controls_alt", ALTERNATE(CODE_CONTROLS), "none", PLAIN(SHORTCUT)},
	{"release_pointer", PRIMARY(CODE_RELEASE_POINTER), "Ctrl+Shift+F3", PLAIN(SHORTCUT)},
	{"release_pointer_alt", ALTERNATE(CODE_RELEASE_POINTER), "none", PLAIN(SHORTCUT)},
	{"quit", PRIMARY(CODE_QUIT), "Ctrl+Shift+F4", PLAIN(SHORTCUT)},
	{"quit_alt", ALTERNATE(CODE_QUIT), "none", PLAIN(SHORTCUT)},
	{0},
};

static const struct setting cursor[] = {
	{"force", AT(cursor.force), "auto", ONE_OF(presence_names)},
	{"show_after_touch", AT(cursor.show_after_touch), "false", PLAIN(BOOL)},
	{0},
};

static const struct setting picture[] = {
	{"scaling", AT(picture.scaling), "fit",
		CHOICE([SCALING_FIT] = "fit", [SCALING_INTEGER] = "integer",
			[SCALING_STRETCH] = "stretch")},
	{"shape", AT(picture.shape), "auto",
		CHOICE([SHAPE_AUTO] = "auto", [SHAPE_DOS] = "dos", [SHAPE_4_3] = "4:3", [SHAPE_5_4] = "5:4",
			[SHAPE_16_10] = "16:10", [SHAPE_16_9] = "16:9")},
	{"filter", AT(picture.filter), "linear",
		CHOICE([PICTURE_LINEAR] = "linear", [PICTURE_NEAREST] = "nearest")},
	{"size", AT(picture.size_px), "auto", RANGE(SIZE, 16, 16384)},
	{0},
};

static const struct setting output[] = {
	{"name", AT(output.name), "", PLAIN(TEXT)},
	{"mode", AT(output.mode), "auto", RANGE(MODE, 16, 16384)},
	{"transform", AT(output.transform), "auto", ONE_OF(transform_names)},
	{"turns", AT(output.turns), "landscape",
		CHOICE([TURNS_LANDSCAPE] = "landscape", [TURNS_PORTRAIT] = "portrait",
			[TURNS_ANY] = "any")},
	{"scale", AT(output.scale), "auto", RANGE(REAL, 0.5, 8)},
	{"draw_late", AT(output.draw_late), "true", PLAIN(BOOL)},
	{"blank_s", AT(output.blank_s), "0", RANGE(INT, 0, 604800)},
	{"allow_inhibit", AT(output.allow_inhibit), "true", PLAIN(BOOL)},
	{0},
};

static const struct setting keyboard[] = {
	{"layout", AT(keyboard.layout), "", PLAIN(TEXT)},
	{"variant", AT(keyboard.variant), "", PLAIN(TEXT)},
	{"options", AT(keyboard.options), "", PLAIN(TEXT)},
	{0},
};

static const struct setting touchpad[] = {
	{"tap", AT(touchpad.tap), "true", PLAIN(BOOL)},
	{"natural_scroll", AT(touchpad.natural_scroll), "false", PLAIN(BOOL)},
	{0},
};

static const struct setting overlay[] = {
	{"show", AT(overlay.show), "auto", ONE_OF(presence_names)},
	{"layer", AT(overlay.layer), MAIN_LAYER, PLAIN(NAME)},
	{"opacity", AT(overlay.opacity), "0.8", RANGE(REAL, 0.1, 1)},
	{"place", AT(overlay.place), "over", CHOICE([PLACE_OVER] = "over", [PLACE_BESIDE] = "beside")},
	{"fade_s", AT(overlay.fade_s), "0", RANGE(INT, 0, 3600)},
	{"slide", AT(overlay.slide), "false", PLAIN(BOOL)},
	{"dialog_bar", AT(overlay.dialog_bar), "false", PLAIN(BOOL)},
	{"keyboard", AT(overlay.keyboard), "floating",
		CHOICE([KEYBOARD_DOCKED] = "docked", [KEYBOARD_FLOATING] = "floating")},
	{"language", AT(overlay.language), "", PLAIN(TEXT)},
	{"font", AT(overlay.font), "sans-serif", PLAIN(TEXT)},
	{0},
};

static const struct setting menu[] = {
	{"items", AT(menu.items), "auto", PLAIN(SET), .choices = menu_item_names, .machine = true},
	{"side", AT(menu.side), "left",
		CHOICE([DIRECTION_LEFT] = "left", [DIRECTION_RIGHT] = "right", [DIRECTION_UP] = "top",
			[DIRECTION_DOWN] = "bottom")},
	{"gesture", AT(menu.gesture), "swipe",
		CHOICE([MENU_BY_SWIPE] = "swipe", [MENU_BY_HOLD] = "hold", [MENU_BY_NOTHING] = "none")},
	{"edge_mm", AT(menu.edge_mm), "2", RANGE(REAL, 0.1, 30)},
	{"handle_ms", AT(menu.handle_ms), "3000", MILLISECONDS(0)},
	{0},
};

static const struct setting fit[] = {
	{"offer", AT(fit.offer), "true", PLAIN(BOOL)},
	{"hint", AT(fit.hint), "true", PLAIN(BOOL)},
	{"methods", AT(fit.methods), "", PLAIN(TEXT)},
	{0},
};

static const struct setting magnifier[] = {
	{"form", AT(magnifier.form), "zoom",
		CHOICE([MAGNIFIER_ZOOM] = "zoom", [MAGNIFIER_LOUPE] = "loupe")},
	{"factor", AT(magnifier.factor), "3", RANGE(REAL, MAGNIFIER_LEAST, MAGNIFIER_MOST)},
	{0},
};

static const struct setting feedback[] = {
	{"ring", AT(feedback.ring), "true", PLAIN(BOOL)},
	{"debug", AT(feedback.debug), "false", PLAIN(BOOL)},
	{0},
};

static const struct setting region[] = {
	{"rect", IN(struct region_settings, game_px), "0 0 0 0", RANGE(RECT, -32768, 32768)},
	{0},
};

static const struct setting device[] = {
	{"output", IN_DEVICE(output), "", PLAIN(TEXT)},
	{"calibration", IN_DEVICE(calibration), "1 0 0 0 1 0", RANGE(MATRIX, -100, 100)},
	{"size_mm", IN_DEVICE(size_mm), "auto", RANGE(SIZE, 0, 10000)},
	{"ignore", IN_DEVICE(ignore), "false", PLAIN(BOOL)},
	{"finger", IN_DEVICE(finger), "false", PLAIN(BOOL)},
	{0},
};

static const struct setting layer[] = {
	{"guard_ms", IN(struct layer_settings, guard_ms), "0", MILLISECONDS(0)},
	{0},
};

static const struct setting words[] = {
	{"press", IN(struct words_settings, press), "", PLAIN(TEXT)},
	{"drag", IN(struct words_settings, drag), "", PLAIN(TEXT)},
	{0},
};

static const struct setting control[] = {
	{"type", IN_CONTROL(type), "button", ONE_OF(control_type_names)},
	{"layer", IN_CONTROL(layer), MAIN_LAYER, PLAIN(NAME)},
	{"label", IN_CONTROL(label), "", PLAIN(TEXT)},
	{"round", IN_CONTROL(round), "false", PLAIN(BOOL)},
	{"hidden", IN_CONTROL(hidden), "false", PLAIN(BOOL)},
	{"anchor", IN_CONTROL(anchor), "bottom-right", ONE_OF(anchor_names)},
	{"x", IN_CONTROL(x), "0", RANGE(LENGTH, -2000, 2000)},
	{"y", IN_CONTROL(y), "0", RANGE(LENGTH, -2000, 2000)},
	{"width", IN_CONTROL(width), "11", RANGE(LENGTH, 1, 2000)},
	{"height", IN_CONTROL(height), "11", RANGE(LENGTH, 1, 2000)},
	{"action", IN_CONTROL(action), "none", PLAIN(ACTION)},
	{"switch_to", IN_CONTROL(switch_to), "", PLAIN(NAME)},
	{"left", IN_CONTROL(keys[DIRECTION_LEFT]), "none", PLAIN(ACTION)},
	{"right", IN_CONTROL(keys[DIRECTION_RIGHT]), "none", PLAIN(ACTION)},
	{"up", IN_CONTROL(keys[DIRECTION_UP]), "none", PLAIN(ACTION)},
	{"down", IN_CONTROL(keys[DIRECTION_DOWN]), "none", PLAIN(ACTION)},
	{"item1", IN_CONTROL(items[0]), "none", PLAIN(ACTION)},
	{"item2", IN_CONTROL(items[1]), "none", PLAIN(ACTION)},
	{"item3", IN_CONTROL(items[2]), "none", PLAIN(ACTION)},
	{"item4", IN_CONTROL(items[3]), "none", PLAIN(ACTION)},
	{"item5", IN_CONTROL(items[4]), "none", PLAIN(ACTION)},
	{"item6", IN_CONTROL(items[5]), "none", PLAIN(ACTION)},
	{"item7", IN_CONTROL(items[6]), "none", PLAIN(ACTION)},
	{"item8", IN_CONTROL(items[7]), "none", PLAIN(ACTION)},
	{"interval_ms", IN_CONTROL(interval_ms), "100", MILLISECONDS(20)},
	{"radius_mm", IN_CONTROL(radius_mm), "14", RANGE(REAL, 4.5, 100)},
	{"dead_zone", IN_CONTROL(dead_zone), "0.2", RANGE(REAL, 0, 0.9)},
	{"gamepad", IN_CONTROL(gamepad), "none", ONE_OF(gamepad_part_names)},
	{0},
};

#define SECTION(table) .name = #table, .settings = (table)
#define ENTRIES(array, count, most)                                                                \
	.max_entries = (most), .entries_offset = offsetof(struct settings, array),                     \
	.entry_size = sizeof(((struct settings *)0)->array[0]),                                        \
	.count_offset = offsetof(struct settings, count)

const struct section sections[] = {
	{SECTION(game), .machine = true},
	{SECTION(launch)},
	{SECTION(play)},
	{SECTION(kiosk), .machine = true},
	{SECTION(touch)},
	{SECTION(bind)},
	{SECTION(pan)},
	{SECTION(speed)},
	{SECTION(look)},
	{SECTION(pacing)},
	{SECTION(edge)},
	{SECTION(relative)},
	{SECTION(shortcut)},
	{SECTION(cursor)},
	{SECTION(picture)},
	{SECTION(output), .machine = true},
	{SECTION(keyboard), .machine = true},
	{SECTION(touchpad), .machine = true},
	{SECTION(overlay)},
	{SECTION(menu)},
	{SECTION(magnifier)},
	{SECTION(fit)},
	{SECTION(feedback)},
	{SECTION(region), ENTRIES(regions, region_count, REGIONS_MAX)},
	{SECTION(gain), ENTRIES(gains, gain_count, GAINS_MAX)},
	{SECTION(device), .machine = true, ENTRIES(devices, device_count, DEVICES_MAX)},
	{SECTION(layer), ENTRIES(layers, layer_count, LAYERS_MAX)},
	{SECTION(words), ENTRIES(words, words_count, WORDS_MAX)},
	{SECTION(control), ENTRIES(controls, control_count, CONTROLS_MAX)},
	{0},
};
