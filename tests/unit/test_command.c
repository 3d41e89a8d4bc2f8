/* The socket's text: commands in, strokes out, and JSON from any bytes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <string.h>

#include "ipc/wire/finger_path.h"
#include "ipc/wire/json.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const struct screen screen = {
	.output_px = {1280, 720}, .picture_px = {160, 0, 960, 720}, .px_per_mm = 10};
static struct command command;
static struct command_error error;

static bool parse(const char *text) {
	static char line[4096];
	int length = snprintf(line, sizeof(line), "%s", text);
	return command_parse(line, (size_t)length, screen.output_px, &command, &error);
}

static struct finger_path stroke_of(const char *text) {
	struct finger_path path;
	assert_true(parse(text));
	assert_true(finger_path_init(&path, &command, &screen, 600));
	return path;
}

static void assert_at(struct point point, double x, double y) {
	assert_float_equal(point.x, x, 1e-9);
	assert_float_equal(point.y, y, 1e-9);
}

static void reads_numbers_however_they_are_spaced(void **state) {
	const char *lines[] = {"drag 1 2.5 1279.9 719 0.5", "  DRAG\t1  2.5 1279.9 719 .5 # slowly\r"};
	for (size_t i = 0; i < COUNT(lines); i++) {
		assert_true(parse(lines[i]));
		assert_int_equal(command.verb, VERB_DRAG);
		assert_memory_equal(command.pixels, ((double[]){1, 2.5, 1279.9, 719}), 4 * sizeof(double));
		assert_int_equal(command.duration_us, 500);
	}
}

static void marks_what_is_left_out(void **state) {
	assert_true(parse("tap 1 2") && command.duration_us == NEVER);
	assert_true(parse("legend") && command.choice == -1);
	assert_true(parse("legend hide") && command.choice == 1);
	assert_true(parse("get") && !command.text);
	assert_true(parse("subscribe game touch"));
	assert_int_equal(command.topics, 1 << TOPIC_GAME | 1 << TOPIC_TOUCH);
}

static void reads_a_frame_of_changes(void **state) {
	assert_true(parse("touch after 8 down 7 10 20 up 3 move 4 30 40 cancel 5"));
	assert_int_equal(command.duration_us, 8000);
	assert_int_equal(command.change_count, 4);
	assert_true(command.changes[1].phase == TOUCH_UP && command.changes[1].id == 3);
	assert_at(command.changes[2].output_px, 30, 40);
	assert_int_equal(command.changes[3].phase, TOUCH_CANCEL);
}

static void reads_an_assignment_in_every_spelling(void **state) {
	const char *cases[][3] = {
		{"set a.b c d ", "a.b", "c d"},
		{"set a.b=c=d", "a.b", "c=d"},
		{"set a.b = # c", "a.b", "# c"},
		{"set a.b=", "a.b", ""},
		{"set a.b = =", "a.b", "="},
		{"set \"device.My Panel.ignore\" yes", "device.My Panel.ignore", "yes"},
	};
	for (size_t i = 0; i < COUNT(cases); i++) {
		assert_true(parse(cases[i][0]));
		assert_string_equal(command.name, cases[i][1]);
		assert_string_equal(command.text, cases[i][2]);
	}
}

static void names_the_cause_of_an_error(void **state) {
	const char *cases[][2] = {
		{"poke 1 2", "unknown command \"poke\""},
		{"tap 1", "missing Y; usage: tap X Y [MS]"},
		{"tap 1 2 3 4", "unexpected \"4\""},
		{"status now", "unexpected \"now\""},
		{"tap nan 2", "X from 0 to 1279, not \"nan\""},
		{"tap 1 inf", "Y from 0 to 719"},
		{"tap 1e99 2", "X from 0 to 1279"},
		{"tap 1280 2", "X from 0 to 1279"},
		{"tap -0.1 2", "X from 0 to 1279"},
		{"tap 1px 2", "not \"1px\""},
		{"tap 1,5 2", "no comma"},
		{"sleep 1e99", "MS from 0 to 3600000"},
		{"hold", "missing cursor|edge-scroll"},
		{"hold edge", "expected cursor|edge-scroll"},
		{"touch", "missing down|move|up|cancel"},
		{"touch down 1.5 2 3", "whole number"},
		{"touch down 2147483648 2 3", "ID from 0 to 2147483647"},
		{"touch up 1 2", "not \"2\""},
		{"set touch.mode", "missing VALUE"},
		{"layer", "missing NAME"},
		{"subscribe all", "touch|gesture"},
		{"tap 1 \x1b", "byte 0x1b in column 7"},
	};
	for (size_t i = 0; i < COUNT(cases); i++) {
		if (parse(cases[i][0]) || !strstr(error.text, cases[i][1])) {
			fail_msg("%s: got \"%s\"", cases[i][0], error.text);
		}
	}
}

static void limits_the_changes_in_a_frame(void **state) {
	char line[1024] = "touch";
	char *end = line + strlen(line);
	for (int i = 0; i < CHANGES_MAX; i++) {
		end = stpcpy(end, " up 1");
	}
	assert_true(parse(line));
	stpcpy(end, " up 1");
	assert_false(parse(line));
}

static void a_drag_takes_its_time_and_ends_on_its_point(void **state) {
	struct finger_path path = stroke_of("drag 200 100 600 500 400");
	uint64_t total_us = 0;
	for (int i = 0; i < path.frame_count; i++) {
		total_us += finger_path_frame(&path, i).gap_us;
	}
	assert_int_equal(total_us, 400000);
	assert_at(finger_path_frame(&path, 0).changes[0].output_px, 200, 100);
	assert_at(finger_path_frame(&path, path.frame_count - 2).changes[0].output_px, 600, 500);
	assert_int_equal(finger_path_frame(&path, path.frame_count - 1).changes[0].phase, TOUCH_UP);
}

static void a_pan_keeps_its_fingers_on_the_picture(void **state) {
	assert_at(stroke_of("pan 600 300 700 300").from_px[0], 500, 300);
	assert_at(stroke_of("pan 170 300 700 300").from_px[0], 170, 200);
	assert_at(stroke_of("pan 190 10 700 300").from_px[0], 160, 10);
}

static void a_pinch_off_the_screen_is_refused(void **state) {
	struct finger_path path;
	assert_true(parse("pinch 100 300 50 202"));
	assert_false(finger_path_init(&path, &command, &screen, 600));
	assert_at(stroke_of("pinch 100 300 50 200").to_px[0], 0, 300);
}

static void any_bytes_become_valid_json(void **state) {
	const char *cases[][2] = {
		{"é😀\"\n", "\"é😀\\\"\\n\""}, {"\xff.\xc3", "\"\ufffd.\ufffd\""},
		{"\xc0\x80", "\"\ufffd\ufffd\""},                     // too long for its character
		{"\xed\xa0\x80", "\"\ufffd\ufffd\ufffd\""},           // half of a UTF-16 pair
		{"\xf4\x90\x80\x80", "\"\ufffd\ufffd\ufffd\ufffd\""}, // past the last character
	};
	for (size_t i = 0; i < COUNT(cases); i++) {
		json_object *string = json_text(cases[i][0]);
		assert_string_equal(json_line(string), cases[i][1]);
		json_object_put(string);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(reads_numbers_however_they_are_spaced),
		cmocka_unit_test(marks_what_is_left_out),
		cmocka_unit_test(reads_a_frame_of_changes),
		cmocka_unit_test(reads_an_assignment_in_every_spelling),
		cmocka_unit_test(names_the_cause_of_an_error),
		cmocka_unit_test(limits_the_changes_in_a_frame),
		cmocka_unit_test(a_drag_takes_its_time_and_ends_on_its_point),
		cmocka_unit_test(a_pan_keeps_its_fingers_on_the_picture),
		cmocka_unit_test(a_pinch_off_the_screen_is_refused),
		cmocka_unit_test(any_bytes_become_valid_json),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
