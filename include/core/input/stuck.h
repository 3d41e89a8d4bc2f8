/*
 * A contact that stays still for long, and holds nothing, is a fault of the touchscreen or
 * something lying on it. It is cancelled, and counts no more until it lifts.
 */
#pragma once

#include "core/input/router.h"

/* Only while no gesture holds a button. Contacts are given less time when a finger is landing. */
void stuck_retire(struct router *router, bool finger_lands);
uint64_t stuck_deadline(const struct router *router);
