/* Recordings of fingers, pens and keys: tapbooth's traces, evemu, `libinput record` and getevent.
 */
#pragma once

#include <json.h>

#include "core/base/pen.h"
#include "ctl/text.h"

/* Changes that happen together. A finger's id is below FINGER_IDS. */
struct frame {
	uint64_t time_us;
	int count;
	struct touch changes[CHANGES_MAX];
	bool has_pen;
	struct pen_report pen;
	const char *key, *text; // a key that is pressed or released, or a text that is typed; or NULL
	bool is_pressed;
};

enum { FINGER_IDS = 256 };

struct recording {
	struct text text;      // set its stream; failures end up in its error
	FILE *events_stream;   // optional: the second half of an evemu pair
	struct size screen_px; // the recorded touchscreen is stretched over this
	/* Gets only frames that make sense after those before. Returns false to stop. */
	bool (*play)(void *data, const struct frame *frame);
	void *data;

	const char *format; // trace, evemu, libinput or getevent, once known
	bool is_down[FINGER_IDS];
	int down_count;
	struct pen_report pen;
	uint64_t last_time_us;
};

/* Plays the whole stream, then takes away fingers and pen. Returns false if it stopped early. */
bool recording_play(struct recording *recording);

/* For the readers */

/* Adds a change at a fraction of the touchscreen. Returns false if it does not fit the fingers
 * down. */
bool recording_add(struct recording *recording, struct frame *frame, enum touch_phase phase, int id,
	struct point fraction);
/* Adds the pen's state at a fraction of the touchscreen, unless nothing has changed. */
void recording_add_pen(
	struct recording *recording, struct frame *frame, struct pen_report pen, struct point fraction);
bool recording_emit(struct recording *recording, const struct frame *frame);

bool evemu_read(struct recording *recording);
bool getevent_read(struct recording *recording);
bool libinput_read(struct recording *recording);
bool trace_read(struct recording *recording);

/* The lines of a trace. */
json_object *trace_header(struct size screen_px);
json_object *trace_frame(const struct frame *frame);
/* Reads a pen as traces and events write it. Returns false if it is in range but has no point. */
bool trace_read_pen(const json_object *object, struct pen_report *pen);
/* The same for a key or a text, which then point into the object. False if it has a wrong one. */
bool trace_read_keystroke(const json_object *object, struct frame *frame);

static inline bool frame_is_empty(const struct frame *frame) {
	return !frame->count && !frame->has_pen && !frame->key && !frame->text;
}
