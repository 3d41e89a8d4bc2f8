/* Gives gestures their meaning in the present mode, within the rules of the screen's edges. */
#pragma once

#include "core/input/gesture.h"
#include "core/input/swipe.h"
#include "core/map/camera.h"

/* What a moving finger is doing. */
enum stroke {
	STROKE_NONE,
	STROKE_DRAG, // moves the pointer, and may scroll at an edge
	STROKE_LOOK,
	STROKE_PAN_DRAG,
	STROKE_PAN_STEPS,
	STROKE_PAN_CAMERA,
};

/* Who last put the pointer where it is. */
enum mover { MOVED_BY_NOBODY, MOVED_BY_FINGER, MOVED_BY_OTHER };

struct bindings {
	struct context *context;
	struct pacer *pacer;
	struct camera camera;
	enum mover mover;

	uint32_t serial;
	enum stroke stroke;
	struct chord held;
	bool began_exempt;
	struct point finger_px; // on the output
	struct point aim_px; // on the output: where the finger means, before the edges have their say
	struct swipe swipe;
	uint64_t in_band_since_us; // NEVER outside it
};

void bindings_init(struct bindings *bindings, struct context *context, struct pacer *pacer);
gesture_handler bindings_handle;

/* Moves the pointer and the camera to where the present state wants them. */
void bindings_advance(struct bindings *bindings, unsigned suppression);
uint64_t bindings_deadline(const struct bindings *bindings);
bool bindings_is_panning(const struct bindings *bindings);
bool bindings_is_scrolling(const struct bindings *bindings, unsigned suppression);
