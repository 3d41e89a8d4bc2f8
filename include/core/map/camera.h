/* Scrolls the game for spans of time: a pan by keys, edges or joystick, or keys at an edge. */
#pragma once

#include "core/output/pacer.h"

/* A zeroed camera with a pacer is at rest. */
struct camera {
	struct pacer *pacer;
	struct camera_axis {
		uint64_t until_us; // 0 at rest
		enum direction direction;
		struct chord chord; // empty when it is the pointer that scrolls
		uint64_t repeat_us; // a wheel cannot be held, so it turns a notch now and then
	} axes[2];
	uint64_t next_pulse_us; // 0 unless an edge is pushing
};

/* Moves the camera for a while longer, in the direction of each component's sign. */
void camera_nudge(struct camera *camera, struct point duration_ms);
/* Moves it for just that long from now. Zero stops an axis. */
void camera_run(struct camera *camera, struct point duration_ms);
/* Pulses the keys with a duty equal to the push; a zero push ends that. */
void camera_push(struct camera *camera, struct point push);
void camera_advance(struct camera *camera);
void camera_stop(struct camera *camera);
uint64_t camera_deadline(const struct camera *camera);
/* The way that it is to move: -1, 0 or 1 on each axis. */
struct point camera_heading(const struct camera *camera);
/* The way of its keys that are down, which the pacer may hold back or hold longer. */
struct point camera_held_heading(const struct camera *camera);
/* Whether the pointer moves it, on an edge or as a joystick, rather than keys. */
bool camera_moves_by_pointer(const struct camera *camera);
/* Whether someone else holds a pan key. */
bool camera_key_is_taken(const struct camera *camera);
