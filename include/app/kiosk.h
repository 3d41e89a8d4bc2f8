/* Carries out what session/visit.h decides, and tells systemd that we are alive. */
#pragma once

#include "app/app.h"

/* For the step. Returns when to call again, or NEVER. */
uint64_t kiosk_follow(struct app *app, uint64_t now_us);
/* In public, a game that starts again does so for a new visitor. */
void kiosk_note_start(struct app *app);
