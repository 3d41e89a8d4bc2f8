/*
 * The way in for all that the player does, from a device or the socket. It brings the facts up to
 * date, hands the input to the filter, and only then wakes a blank screen, so that the filter
 * ignores the press that wakes it.
 */
#pragma once

#include "compositor/seat/idle.h"
#include "compositor/shell/watchdog.h"
#include "session/visit.h"

struct intake {
	struct filter *filter;
	struct outputs *outputs;
	struct watchdog *watchdog;
	struct idle *idle;
	struct visit *visit;
};

void intake_touch(const struct intake *intake, const struct touch *touch);
void intake_pen(const struct intake *intake, const struct pen_report *report);
/* A real key or mouse button. */
void intake_switch(const struct intake *intake, uint16_t code, bool pressed);
void intake_mouse_to(const struct intake *intake, struct point output_px);
void intake_mouse_by(const struct intake *intake, const struct mouse_motion *motion);
/* For input that does not pass the filter. Returns whether the game may be sent it. */
bool intake_admit(const struct intake *intake);
