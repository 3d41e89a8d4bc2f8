/* The recording formats, read into frames. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "ctl/recording.h"

#define EVEMU "N: Panel\nA: 2f 0 9 0 0 0\nA: 35 0 999 0 0 0\nA: 36 100 599 0 0 0\n"
#define SLOT(n) "E: 0.0 0003 002f " #n "\n"
#define TRACK(id) "E: 0.0 0003 0039 " #id "\n"
#define AT(x, y) "E: 0.0 0003 0035 " #x "\nE: 0.0 0003 0036 " #y "\n"
#define REPORT(seconds) "E: " #seconds " 0000 0000 0000\n"
#define UNSLOTTED "N: Panel\nA: 35 0 999 0 0\nA: 36 0 499 0 0\n"
#define LISTED(x, y) AT(x, y) "E: 0.0 0000 0002 0\n"
#define SINGLE "N: Panel\nA: 00 0 999 0 0\nA: 01 0 499 0 0\n"
#define SINGLE_AT(x, y) "E: 0.0 0003 0000 " #x "\nE: 0.0 0003 0001 " #y "\n"
#define KEY(code, value) "E: 0.0 0001 " #code " " #value "\n"
#define NO_KEYS "B: 01 00 00 00 00 00 00 00 00\n"
#define KEYS_FROM_0X140(bytes) NO_KEYS NO_KEYS NO_KEYS NO_KEYS NO_KEYS "B: 01 " bytes "\n"
#define TRACE "{\"format\":\"tapbooth-trace\",\"version\":1,\"width\":500,\"height\":500}\n"
#define YAML_PANEL                                                                                 \
	"- evdev: {absinfo: {47: [0,9,0,0,0], 53: [0,999,0,0,0], 54: [0,499,0,0,0]}}\n  events:\n"

static struct recording recording;

static bool describe(void *data, const struct frame *frame) {
	fprintf(data, "[%g", (double)frame->time_us / 1000);
	for (int i = 0; i < frame->count; i++) {
		const struct touch *change = &frame->changes[i];
		fprintf(data, " %s %d", phase_names[change->phase], change->id);
		if (phase_has_point(change->phase)) {
			fprintf(data, " %.7g,%.7g", change->output_px.x, change->output_px.y);
		}
	}
	if (frame->has_pen && frame->pen.in_range) {
		fprintf(data, " pen %.7g,%.7g", frame->pen.output_px.x, frame->pen.output_px.y);
	} else if (frame->has_pen) {
		fprintf(data, " pen away");
	}
	for (enum pen_switch which = 0; frame->has_pen && which < PEN_SWITCH_COUNT; which++) {
		if (frame->pen.pressed[which]) {
			fprintf(data, " %s", pen_switch_name(which));
		}
	}
	return fputc(']', data) != EOF;
}

/* The frames, as "[MS CHANGE...]" on a 1000x500 screen, then any error as "LINE: TEXT". */
static const char *play_pair(const char *file, const char *events) {
	static char result[2048];
	FILE *output = fmemopen(result, sizeof(result), "w");
	recording = (struct recording){
		.text.stream = fmemopen((void *)file, strlen(file), "r"),
		.events_stream = events ? fmemopen((void *)events, strlen(events), "r") : NULL,
		.screen_px = {1000, 500},
		.play = describe,
		.data = output,
	};
	FILE *first = recording.text.stream;
	if (!recording_play(&recording)) {
		fprintf(output, "%ld: %s", recording.text.line_number, recording.text.error);
	}
	fclose(first);
	if (events) {
		fclose(recording.events_stream);
	}
	fclose(output);
	return result;
}

static const char *play(const char *file) {
	return play_pair(file, NULL);
}

static void events_can_follow_their_description_in_a_second_file(void **state) {
	assert_string_equal(play_pair(EVEMU, TRACK(1) AT(1, 101) REPORT(0.0) "oops\n"),
		"[0 down 0 1,1]5: expected an evemu line, such as \"E: ...\"");
	assert_non_null(strstr(play_pair(TRACE, REPORT(0.0)), "no second file"));
}

static void protocol_a_contacts_keep_their_fingers_in_any_order(void **state) {
	assert_string_equal(play(UNSLOTTED LISTED(100, 100) REPORT(0.0)        //
							LISTED(300, 100) LISTED(105, 100) REPORT(0.01) //
							LISTED(105, 100) LISTED(310, 100) REPORT(0.02) //
							LISTED(315, 100) REPORT(0.03)                  //
							LISTED(900, 400) REPORT(0.04) "E: 0.0 0000 0002 0\n" REPORT(0.05)),
		"[0 down 0 100,100][10 move 0 105,100 down 1 300,100][20 move 1 310,100]"
		"[30 up 0 move 1 315,100][40 up 1 down 0 900,400][50 up 0]");
}

static void protocol_a_trusts_tracking_ids_over_distance(void **state) {
	assert_string_equal(play(UNSLOTTED TRACK(7) LISTED(100, 100) TRACK(0) LISTED(200, 100)  //
							REPORT(0.0) TRACK(0) LISTED(110, 100) TRACK(7) LISTED(190, 100) //
							REPORT(0.01) REPORT(0.02)),
		"[0 down 0 100,100 down 1 200,100][10 move 0 190,100 move 1 110,100][20 up 0 up 1]");
}

static void a_single_touch_panel_has_a_touch_key_or_a_left_button(void **state) {
	const char *frames = "[0 down 0 5,6][10 move 0 7,6][20 up 0][30 down 0 7,6][30 cancel 0]";
	assert_string_equal(play(SINGLE KEY(014a, 1) SINGLE_AT(5, 6) REPORT(0.0) SINGLE_AT(7, 6)
								REPORT(0.01) KEY(014a, 0) REPORT(0.02) KEY(014a, 1) REPORT(0.03)),
		frames);
	assert_string_equal(play(SINGLE KEY(0110, 1) SINGLE_AT(5, 6) REPORT(0.0) SINGLE_AT(7, 6)
								REPORT(0.01) KEY(0110, 0) REPORT(0.02) KEY(0110, 1) REPORT(0.03)),
		frames);
}

static void a_pen_hovers_touches_erases_and_is_taken_away_at_the_end(void **state) {
	assert_string_equal(play(SINGLE "P: 01\n" KEYS_FROM_0X140("03 1c")           //
							KEY(0140, 1) SINGLE_AT(5, 6) REPORT(0.0)             //
							KEY(014a, 1) KEY(014b, 1) REPORT(0.01) REPORT(0.015) //
							KEY(014a, 0) KEY(014b, 0) KEY(0140, 0) REPORT(0.02)  //
							KEY(0141, 1) KEY(014a, 1) KEY(014c, 1) REPORT(0.03)),
		"[0 pen 5,6][10 pen 5,6 tip button1][20 pen away][30 pen 5,6 eraser button2][30 pen away]");
}

static void a_pen_plays_from_a_trace_and_from_libinput(void **state) {
	assert_string_equal(play(TRACE "{\"time_us\":0,\"changes\":[],"
								   "\"pen\":{\"in_range\":true,\"x\":4,\"y\":9,\"tip\":true}}\n"),
		"[0 pen 8,9 tip][0 pen away]");
	// This one was in range before the recording began.
	assert_string_equal(
		play("version: 1\ndevices:\n- evdev: {codes: {0: [0], 1: [320, 330]}, properties: [0],\n"
			 "    absinfo: {0: [0,999,0,0,0], 1: [0,499,0,0,0]}}\n  events:\n"
			 "  - evdev: [[0,0,3,0,8], [0,0,3,1,9], [0,0,1,330,1], [0,0,0,0,0]]\n"),
		"[0 pen 8,9 tip][0 pen away]");
}

static void evemu_values_are_decimal_and_slots_remember_them(void **state) {
	assert_string_equal(play(EVEMU TRACK(0010) AT(0810, 0100) REPORT(1.000001) TRACK(-001)
								REPORT(1.1) TRACK(0011) REPORT(1.25) TRACK(-001) REPORT(2.0)),
		"[1000 down 0 810,0][1100 up 0][1250 down 0 810,0][2000 up 0]");
}

static void fingers_that_move_together_share_a_frame(void **state) {
	assert_string_equal(play(EVEMU TRACK(1) AT(1, 101) SLOT(3) TRACK(2) AT(2, 102) REPORT(0.0)
								AT(4, 104) SLOT(0) AT(3, 103) REPORT(0.01)),
		"[0 down 0 1,1 down 3 2,2][10 move 0 3,3 move 3 4,4][10 cancel 0 cancel 3]");
}

static void a_new_tracking_id_is_a_new_finger(void **state) {
	assert_string_equal(play(EVEMU TRACK(1) AT(1, 101) REPORT(0.0) TRACK(2) AT(5, 105) REPORT(0.1)),
		"[0 down 0 1,1][100 up 0 down 0 5,5][100 cancel 0]");
}

static void a_finger_from_before_the_recording_is_left_out(void **state) {
	assert_string_equal(
		play(EVEMU AT(1, 101) REPORT(0.0) TRACK(-1) REPORT(0.1) TRACK(1) REPORT(0.2)),
		"[200 down 0 1,1][200 cancel 0]");
}

static void a_palm_or_lost_events_cancel_and_never_click(void **state) {
	const char *causes[] = {"0003 0037 0002", "0000 0003 0000"};
	for (int i = 0; i < 2; i++) {
		char file[1024];
		snprintf(file, sizeof(file),
			EVEMU TRACK(1) AT(1, 101) REPORT(0.0) "E: 0.1 %s\n" REPORT(0.1) //
			"E: 0.2 0003 0037 0\n" AT(9, 109) REPORT(0.2) TRACK(-1) REPORT(0.3) TRACK(2)
				REPORT(0.4),
			causes[i]);
		assert_string_equal(
			play(file), "[0 down 0 1,1][100 cancel 0][400 down 0 9,9][400 cancel 0]");
	}
}

static void points_beyond_the_axes_stay_on_the_screen(void **state) {
	assert_string_equal(
		play(EVEMU TRACK(1) AT(5000, 0) REPORT(0.0)), "[0 down 0 999.999,0][0 cancel 0]");
}

static void a_trace_is_stretched_over_the_screen(void **state) {
	assert_string_equal(play(TRACE "{\"time_us\":5000,\"new\":1,\"changes\":"
								   "[{\"phase\":\"down\",\"id\":3,\"x\":100.25,\"y\":7}]}\n"),
		"[5 down 3 200.5,7][5 cancel 3]");
}

static void libinput_plays_its_touchscreen_and_skips_the_rest(void **state) {
	assert_string_equal(play("version: 1\nnew: {a: [1]}\ndevices:\n"
							 "- evdev: {name: Keyboard}\n  events:\n  - evdev: [[0,0,1,30,1]]\n" //
							YAML_PANEL "  - libinput: [{type: TOUCH_DOWN}]\n"
							 "  - evdev: [[1,5000,3,57,1], [1,5000,3,53,8], [1,5000,3,54,9]]\n"
							 "  - evdev: [[1,5000,0,0,0]]\n"),
		"[1005 down 0 8,9][1005 cancel 0]");
}

static void a_file_reads_alike_however_it_was_saved(void **state) {
	const char *endings[] = {"\n", "\r\n", "\r", " \t\n\n  "};
	for (int i = 0; i < 4; i++) {
		char file[1024] = "\xef\xbb\xbf";
		char *end = file + strlen(file);
		for (const char *byte = EVEMU TRACK(1) AT(1, 101) "E: 0.0 0 0 0"; *byte; byte++) {
			end = stpcpy(end, *byte == '\n' ? endings[i] : (char[]){*byte, '\0'});
		}
		assert_string_equal(play(file), "[0 down 0 1,1][0 cancel 0]");
	}
}

#define GETEVENT_TAP(device, x, y)                                                                 \
	"[   1.000000] " device "EV_ABS       ABS_MT_TRACKING_ID   0000001f   \r\n"                    \
	"[   1.000000] " device "EV_KEY       BTN_TOUCH            DOWN\r\n"                           \
	"[   1.000000] " device "EV_ABS       ABS_MT_POSITION_X    " x "\r\n"                          \
	"[   1.000000] " device "0003 0036 " y "\r\n"                                                  \
	"[   1.000000] " device "EV_SYN       SYN_REPORT           00000000\r\n"                       \
	"[   1.080000] " device "EV_ABS       ABS_MT_TRACKING_ID   ffffffff\r\n"                       \
	"[   1.080000] " device "EV_SYN       SYN_REPORT           00000000   rate 12\r\n"

static void getevent_without_ranges_is_in_pixels_that_are_made_to_fit(void **state) {
	assert_string_equal(
		play(GETEVENT_TAP("", "000001f4", "00000064")), "[1000 down 0 500,100][1080 up 0]");
	assert_string_equal(
		play(GETEVENT_TAP("", "000001f4", "000003e7")), "[1000 down 0 250,499.5][1080 up 0]");
}

static void getevent_plays_its_touchscreen_by_its_own_ranges(void **state) {
	assert_string_equal(
		play("add device 1: /dev/input/event2\n"
			 "    ABS (0003): ABS_MT_POSITION_X : value 0, min 0, max 3999, fuzz 0\n"
			 "                ABS_MT_POSITION_Y : value 0, min 0, max 999, fuzz 0\n"
			 "could not get driver version for /dev/input/mice, Not a typewriter\n"
			 "add device 2: /dev/input/event5\n"
			 "    ABS (0003): ABS_MT_POSITION_X : value 0, min 0, max 9, fuzz 0\n"
			 "[ 0.5] /dev/input/event1: EV_ABS ABS_X 00000003\n" GETEVENT_TAP(
				 "/dev/input/event2: ", "000001f4", "00000064")
				 GETEVENT_TAP("/dev/input/event5: ", "00000001", "00000001")),
		"[1000 down 0 125,50][1080 up 0]");
}

static void getevent_knows_protocol_a_by_its_events(void **state) {
	assert_string_equal(play("[ 1.0] EV_ABS ABS_MT_POSITION_X 00000010\n"
							 "[ 1.0] EV_ABS ABS_MT_POSITION_Y 00000020\n"
							 "[ 1.0] EV_SYN SYN_MT_REPORT 00000000\n"
							 "[ 1.0] EV_SYN SYN_REPORT 00000000\n"
							 "[ 1.1] EV_SYN SYN_MT_REPORT 00000000\n"
							 "[ 1.1] EV_SYN SYN_REPORT 00000000\n"),
		"[1000 down 0 16,32][1100 up 0]");
}

static void what_cannot_be_played_is_named(void **state) {
	const char *cases[][2] = {
		{"# nothing\n", "1: the file is empty"},
		{"# ndevices: 1", "1: the file is empty"},
		{"# /dev/input/event2: Panel", "1: the file is empty"},
		{"tap 1 2\n", "1: unknown format"},
		{"Input driver version is 1.0.1\n", "evtest"},
		{"add device 1: /dev/input/event2\n", "no events of a multi-touch screen"},
		{"/dev/input/event2: 0003 0035 00000010\n", "getevent -lt"},
		{"[ 1.5] EV_ABS ABS_MT_POSITION_X\n", "1: expected \"[SECONDS]"},
		{"[ 1.5] EV_ABS ABS_MT_POSITION_X -\n", "1: expected a hexadecimal"},
		{"-event5   DEVICE_ADDED  Panel\n", "debug-events"},
		{"# Panel\nR: 3 05 0d 09\n", "2: this is a hid-recorder"},
		{"\x1f\x8b\x08", "gzip"},
		{"{\"ok\":true}\n", "use record"},
		{SINGLE KEYS_FROM_0X140("00 00 01") REPORT(0.0), "joystick"},
		{EVEMU, "needs its .events file"},
		{TRACE "{\"time_us\":0,\"changes\":[],\"pen\":{\"in_range\":true}}", "pen's x and y"},
		{EVEMU "P: 05 00\n" REPORT(0.0), "touchpad"},
		{EVEMU "A: 35 7 7 0 0 0\n" REPORT(0.0), "no range"},
		{REPORT(0.0), "lacks its description"},
		{EVEMU "E: 0,5 0 0 0\n", "5: expected \"E: SECONDS.MICROSECONDS"},
		{EVEMU "E: 0.5 0003 00", "5: expected"},
		{EVEMU SLOT(256), "5: expected a slot from 0 to 255"},
		{EVEMU REPORT(99999999999999999999.0), "out of range"},
		{"# new\nversion: 2\n", "2: expected version 1"},
		{"version: 1\ndevices:\n" YAML_PANEL, "has no events"},
		{"version: 1\ndevices:\n" YAML_PANEL "  - evdev: [[0,0,3,57]]\n\n\n",
			"5: expected a list of five"},
		{"version: 1\na: [[[[[[[[[[[[[[[[[[[[[[\n", "nested"},
		{"version: 1\na: 'b\n", "bad YAML"},
		{"{\"format\":\"tapbooth-trace\",\"version\":3}\n", "version 3"},
		{"{\"name\":1}\n", "no trace"},
		{TRACE "{\"time_us\":0,\"chan", "2: expected one JSON object"},
		{TRACE "{\"time_us\":0,\"changes\":[{\"phase\":\"up\",\"id\":1}]}", "finger 1 is not down"},
		{TRACE "{\"time_us\":0,\"changes\":[{\"phase\":\"down\",\"id\":1,\"x\":NaN,\"y\":1}]}",
			"x and y"},
	};
	for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++) {
		if (!strstr(play(cases[i][0]), cases[i][1])) {
			fail_msg("expected \"%s\", got \"%s\"", cases[i][1], play(cases[i][0]));
		}
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(evemu_values_are_decimal_and_slots_remember_them),
		cmocka_unit_test(events_can_follow_their_description_in_a_second_file),
		cmocka_unit_test(protocol_a_contacts_keep_their_fingers_in_any_order),
		cmocka_unit_test(protocol_a_trusts_tracking_ids_over_distance),
		cmocka_unit_test(a_single_touch_panel_has_a_touch_key_or_a_left_button),
		cmocka_unit_test(a_pen_hovers_touches_erases_and_is_taken_away_at_the_end),
		cmocka_unit_test(a_pen_plays_from_a_trace_and_from_libinput),
		cmocka_unit_test(fingers_that_move_together_share_a_frame),
		cmocka_unit_test(a_new_tracking_id_is_a_new_finger),
		cmocka_unit_test(a_finger_from_before_the_recording_is_left_out),
		cmocka_unit_test(a_palm_or_lost_events_cancel_and_never_click),
		cmocka_unit_test(points_beyond_the_axes_stay_on_the_screen),
		cmocka_unit_test(a_trace_is_stretched_over_the_screen),
		cmocka_unit_test(libinput_plays_its_touchscreen_and_skips_the_rest),
		cmocka_unit_test(getevent_without_ranges_is_in_pixels_that_are_made_to_fit),
		cmocka_unit_test(getevent_plays_its_touchscreen_by_its_own_ranges),
		cmocka_unit_test(getevent_knows_protocol_a_by_its_events),
		cmocka_unit_test(a_file_reads_alike_however_it_was_saved),
		cmocka_unit_test(what_cannot_be_played_is_named),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
