/*
 * How long before a refresh a picture is sent. It covers what cannot be measured: a GPU's work, a
 * host's, and rare delays. Only a miss shows that the lead was too short, and a miss repeats a
 * picture. So the lead slides down to a floor, which rises at each miss and sinks a minute later.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { LEAD_STEPS_A_REFRESH = 16 }; // the lead is at least one step

/* A zeroed one is ready. */
struct display_lead {
	uint64_t lead_us;
	uint64_t floor_us;
	uint64_t proven_floor_us; // as it was before the last miss
	uint64_t calm_us;         // the time that pictures have kept since that miss
};

/* At a lead of a whole refresh, drawing late has nothing to gain. */
bool display_lead_is_full(const struct display_lead *display, uint64_t period_us);

/* `margin_us` is how long before its refresh a picture was sent, or 0 if that tells nothing. */

void display_lead_note_hit(struct display_lead *display, uint64_t margin_us, uint64_t period_us);
/* After two misses in quick succession the lead is full for a while. */
void display_lead_note_miss(struct display_lead *display, uint64_t margin_us, uint64_t period_us);
/* One that was drawn early has missed too, so the last miss said nothing of the usual need. */
void display_lead_note_spike(struct display_lead *display, uint64_t period_us);
