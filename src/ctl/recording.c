#include "ctl/recording.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

/* By the first line that is no comment. A format without a reader is only named. */
static const struct {
	const char *pattern, *name;
	bool (*read)(struct recording *recording);
} formats[] = {
	{"{*\"ok\"*", "the output of tapboothctl (use record, not subscribe)", NULL},
	{"{*\"event\"*", "the output of tapboothctl (use record, not subscribe)", NULL},
	{"{*", "trace", trace_read},
	{"[NIPBAE]: *", "evemu", evemu_read},
	{"[DR]: *", "a hid-recorder file", NULL},
	{"---*", "libinput", libinput_read},
	{"%YAML*", "libinput", libinput_read},
	{"version:*", "libinput", libinput_read},
	{"*devices:*", "libinput", libinput_read},
	{"Input driver version*", "an evtest log", NULL},
	{"Event: time*", "an evtest log", NULL},
	{"add device*", "getevent", getevent_read},
	{"could not * /dev/input/*", "getevent", getevent_read},
	{"*/dev/input/event[0-9]*: *", "getevent", getevent_read},
	{"\\[*[0-9].[0-9]*] *", "getevent", getevent_read},
	{"EV_[A-Z]* *", "getevent", getevent_read},
	{"*event[0-9]*[A-Z]_[A-Z]*", "a libinput debug-events log", NULL},
	{"\x1f\x8b*", "gzip data (pipe it through zcat)", NULL},
	{"\3757zXZ*", "xz data (pipe it through xzcat)", NULL},
	{"PK\3\4*", "a zip archive", NULL},
};

/* Whole thousandths, as commands and traces write them, and never past the last pixel. */
static double to_pixels(double fraction, double side_px) {
	return fmax(0, fmin(round(fraction * side_px * 1000) / 1000, side_px - 0.001));
}

static struct point to_screen(const struct recording *recording, struct point fraction) {
	return (struct point){to_pixels(fraction.x, recording->screen_px.width),
		to_pixels(fraction.y, recording->screen_px.height)};
}

bool recording_add(struct recording *recording, struct frame *frame, enum touch_phase phase, int id,
	struct point fraction) {
	bool lands = phase == TOUCH_DOWN;
	if (frame->count == CHANGES_MAX || recording->is_down[id] == lands ||
		(lands && recording->down_count == CONTACTS_MAX)) {
		return false;
	}
	if (phase != TOUCH_MOVE) {
		recording->is_down[id] = lands;
		recording->down_count += lands ? 1 : -1;
	}
	frame->changes[frame->count++] = (struct touch){
		.phase = phase,
		.id = id,
		.output_px = to_screen(recording, fraction),
	};
	return true;
}

void recording_add_pen(struct recording *recording, struct frame *frame, struct pen_report pen,
	struct point fraction) {
	const struct pen_report *last = &recording->pen;
	pen.output_px = to_screen(recording, fraction);
	frame->has_pen = pen.in_range != last->in_range ||
		!point_equal(pen.output_px, last->output_px) ||
		memcmp(pen.pressed, last->pressed, sizeof pen.pressed) != 0;
	frame->pen = recording->pen = pen;
}

bool recording_emit(struct recording *recording, const struct frame *frame) {
	recording->last_time_us = frame->time_us;
	return frame_is_empty(frame) || recording->play(recording->data, frame);
}

static bool cancel_the_rest(struct recording *recording) {
	struct frame frame = {.time_us = recording->last_time_us};
	for (int id = 0; id < FINGER_IDS; id++) {
		recording_add(recording, &frame, TOUCH_CANCEL, id, (struct point){0});
	}
	recording_add_pen(recording, &frame, (struct pen_report){0}, (struct point){0});
	return recording_emit(recording, &frame);
}

bool recording_play(struct recording *recording) {
	static const char playable[] = "replay plays traces, evemu, libinput record and getevent files";
	struct text *text = &recording->text;
	bool has_line = text_next_content(text);
	bool is_binary = *text->error;
	for (size_t i = 0; (has_line || is_binary) && i < sizeof formats / sizeof *formats; i++) {
		if (fnmatch(formats[i].pattern, text_content(text), 0) != 0) {
			continue;
		}
		if (!formats[i].read) {
			*text->error = '\0'; // its name says more than that it is binary
			return text_fail(text, "this is %s; %s", formats[i].name, playable);
		}
		if (recording->events_stream && formats[i].read != evemu_read) {
			return text_fail(text, "this is no evemu description, so no second file can follow it");
		}
		recording->format = formats[i].name;
		text->held = true;
		return has_line && formats[i].read(recording) && !*text->error &&
			cancel_the_rest(recording);
	}
	return text_fail(text, "%s; %s", has_line ? "unknown format" : "the file is empty", playable);
}
