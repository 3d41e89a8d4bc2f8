/* Any bytes, as a recording: every frame is one that tapbooth accepts, and a failure says why. */
#undef NDEBUG
#include <assert.h>

#include "ctl/recording.h"
#include "fuzz.h"

static const struct size screen_px = {1280, 720};

struct fingers {
	bool is_down[FINGER_IDS];
	int count;
	bool pen_in_range;
};

static bool check_frame(void *data, const struct frame *frame) {
	struct fingers *fingers = data;
	assert((frame->count > 0 || frame->has_pen) && frame->count <= CHANGES_MAX);
	if (frame->has_pen) {
		struct touch at = {.phase = TOUCH_MOVE, .output_px = frame->pen.output_px};
		assert(is_on_screen(&at, screen_px));
		fingers->pen_in_range = frame->pen.in_range;
	}
	for (int i = 0; i < frame->count; i++) {
		const struct touch *change = &frame->changes[i];
		assert(change->id >= 0 && change->id < FINGER_IDS && is_on_screen(change, screen_px));
		bool *is_down = &fingers->is_down[change->id];
		assert(*is_down != (change->phase == TOUCH_DOWN));
		fingers->count += phase_has_point(change->phase) - *is_down;
		*is_down = phase_has_point(change->phase);
		assert(fingers->count <= CONTACTS_MAX);
	}
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	struct fingers fingers = {0};
	struct recording recording = {
		.text.stream = fmemopen((void *)data, size, "r"),
		.screen_px = screen_px,
		.play = check_frame,
		.data = &fingers,
	};
	bool complete = recording_play(&recording);
	assert(complete ? fingers.count == 0 && !fingers.pen_in_range && !*recording.text.error
					: *recording.text.error);
	fclose(recording.text.stream);
	return 0;
}
