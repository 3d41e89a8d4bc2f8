/* Turns gestures into steps for the game, by their bindings and the present mode. */
#pragma once

#include "core/input/gesture.h"
#include "core/input/swipe.h"
#include "core/map/aim.h"
#include "core/map/camera.h"
#include "core/map/edge_scroll.h"

/* What a moving finger is doing. */
enum stroke {
	STROKE_NONE,
	STROKE_DRAG, // moves the pointer, and may scroll at an edge
	STROKE_LOOK,
	STROKE_PAN_DRAG,
	STROKE_PAN_STEPS,
	STROKE_PAN_CAMERA,
};

struct bindings {
	struct context *context;
	struct pacer *pacer;
	struct camera camera;
	struct aim aim;
	struct edge_scroll edge_scroll;

	uint32_t serial;
	enum stroke stroke;
	enum binding binding; // of the stroke
	struct chord held;
	bool began_exempt;
	struct swipe swipe;
};

void bindings_init(struct bindings *bindings, struct context *context, struct pacer *pacer);
gesture_handler bindings_handle;

/* Moves the pointer and the camera to where the present state wants them. */
void bindings_advance(struct bindings *bindings, unsigned suppression);
uint64_t bindings_deadline(const struct bindings *bindings);
bool bindings_is_panning(const struct bindings *bindings);
/* Whether the stroke under way would mean something else under those settings. */
bool bindings_are_changed_by(const struct bindings *bindings, const struct settings *settings);
