/* The three recording formats, read into frames. */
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
	return fputc(']', data) != EOF;
}

/* The frames, as "[MS CHANGE...]" on a 1000x500 screen, then any error as "LINE: TEXT". */
static const char *play(const char *file) {
	static char result[2048];
	FILE *output = fmemopen(result, sizeof(result), "w");
	recording = (struct recording){
		.text.stream = fmemopen((void *)file, strlen(file), "r"),
		.screen_px = {1000, 500},
		.play = describe,
		.data = output,
	};
	if (!recording_play(&recording)) {
		fprintf(output, "%ld: %s", recording.text.line_number, recording.text.error);
	}
	fclose(recording.text.stream);
	fclose(output);
	return result;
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

static void what_cannot_be_played_is_named(void **state) {
	const char *cases[][2] = {
		{"# nothing\n", "1: the file is empty"},
		{"# ndevices: 1", "1: the file is empty"},
		{"# /dev/input/event2: Panel", "1: the file is empty"},
		{"tap 1 2\n", "1: unknown format"},
		{"Input driver version is 1.0.1\n", "evtest"},
		{"add device 1: /dev/input/event2\n", "getevent"},
		{"-event5   DEVICE_ADDED  Panel\n", "debug-events"},
		{"# Panel\nR: 3 05 0d 09\n", "2: this is a hid-recorder"},
		{"\x1f\x8b\x08", "gzip"},
		{"{\"ok\":true}\n", "use record"},
		{"N: Pen\nA: 00 0 9 0 0 0\n" REPORT(0.0), "single-touch"},
		{"N: Old\nA: 35 0 9 0 0 0\nA: 36 0 9 0 0 0\n", "protocol A"},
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
		{"{\"format\":\"tapbooth-trace\",\"version\":2}\n", "version 2"},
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
		cmocka_unit_test(fingers_that_move_together_share_a_frame),
		cmocka_unit_test(a_new_tracking_id_is_a_new_finger),
		cmocka_unit_test(a_finger_from_before_the_recording_is_left_out),
		cmocka_unit_test(a_palm_or_lost_events_cancel_and_never_click),
		cmocka_unit_test(points_beyond_the_axes_stay_on_the_screen),
		cmocka_unit_test(a_trace_is_stretched_over_the_screen),
		cmocka_unit_test(libinput_plays_its_touchscreen_and_skips_the_rest),
		cmocka_unit_test(a_file_reads_alike_however_it_was_saved),
		cmocka_unit_test(what_cannot_be_played_is_named),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
