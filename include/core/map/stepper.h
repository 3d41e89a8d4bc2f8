/*
 * Moves the map in whole steps, each of a known length: notches of the wheel, taps of a key, or
 * clicks that recentre it. Steps are counted, so a slow game gets them late but gets them all.
 */
#pragma once

#include "core/output/pacer.h"

/* Counts a pan's travel in steps. A zeroed one with an origin is ready. */
struct stride {
	struct point taken_px; // on the output, where the steps so far have brought the map
	struct point heading;  // the sign of the last step on each axis
};

/* The steps that the camera must take on each axis for the map to be under the fingers again. */
struct point stride_take(
	struct stride *stride, struct point output_px, const struct context *context);

/* A zeroed stepper with a pacer is at rest. */
struct stepper {
	struct pacer *pacer;
	struct point owed; // steps of the camera
	uint32_t serial;   // of the touch that they are owed to
};

void stepper_add(struct stepper *stepper, struct point steps, uint32_t serial);
/* Sends more once the pacer has sent the last. */
void stepper_advance(struct stepper *stepper);
void stepper_stop(struct stepper *stepper);
