/* Turns gestures into steps for the game, by their bindings and the present mode. */
#pragma once

#include "core/input/gesture.h"
#include "core/input/swipe.h"
#include "core/map/aim.h"
#include "core/map/checked.h"
#include "core/map/edge_scroll.h"
#include "core/map/scroll.h"
#include "core/map/stepper.h"
#include "core/map/zoom.h"

/* What a moving finger is doing. */
enum stroke {
	STROKE_NONE,
	STROKE_DRAG,  // moves the pointer, and may scroll at an edge
	STROKE_HOVER, // moves the pointer even in the band, where toolbars are
	STROKE_LOOK,
	STROKE_SCROLL,
	STROKE_PICTURE, // moves the enlarged picture
	STROKE_PAN_DRAG,
	STROKE_PAN_STEPS,
	STROKE_PAN_CAMERA,
	STROKE_PAN_STEPPER,
	STROKE_CHECKED, // a pan that the watcher leads
	STROKE_CHECKED_PINCH,
	STROKE_ENLARGE, // a checked pinch that has gone to the picture itself
};

struct bindings {
	struct context *context;
	struct pacer *pacer;
	struct camera camera;
	struct chase chase;
	struct checked checked;
	struct stepper stepper;
	struct aim aim;
	struct edge_scroll edge_scroll;
	struct zoom zoom;

	uint32_t serial;
	enum stroke stroke;
	enum binding binding; // of the stroke
	struct chord held;
	struct chord held_beside[BIND_COUNT]; // by a pen's further switches
	bool began_exempt;
	bool has_moved;          // since the stroke began
	bool camera_has_pointer; // it has taken the pointer to an edge, or holds the joystick's button
	struct swipe swipe;
	struct scroll scroll;
	struct stride stride;
};

void bindings_init(struct bindings *bindings, struct context *context, struct pacer *pacer);
struct gesture_sink bindings_sink(struct bindings *bindings);

/* Moves the pointer and the camera to where the present state wants them. */
void bindings_advance(struct bindings *bindings, unsigned suppression);
/* Drops all that the map is still owed. */
void bindings_stop_map(struct bindings *bindings);
/* The gesture machine has no pinch under way. */
void bindings_end_pinch(struct bindings *bindings);
/* Both ignore what the watcher says of an earlier gesture. */
void bindings_steer(struct bindings *bindings, const struct steering *steering);
void bindings_lead(struct bindings *bindings, const struct lead *lead);
uint64_t bindings_deadline(const struct bindings *bindings);
bool bindings_hold_button(const struct bindings *bindings);
bool bindings_is_panning(const struct bindings *bindings);
/* Whether the stroke under way would mean something else under those settings. */
bool bindings_are_changed_by(const struct bindings *bindings, const struct settings *settings);
