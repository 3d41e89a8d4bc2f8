#include "core/input/stuck.h"

enum {
	IN_THE_WAY_US = 3000000,
	ALONE_US = 30000000, // until then a finger that rests may still go on
};

static uint64_t still_since_us(const struct contact *contact) {
	bool holds = contact->route == ROUTE_CONTROL || contact->route == ROUTE_OWN_SCREEN;
	return contact->route == ROUTE_FREE || holds || contact->is_stuck ? NEVER
																	  : contact->still_since_us;
}

void stuck_retire(struct router *router, bool finger_lands) {
	uint64_t now_us = router->context->now_us;
	for (int slot = 0; slot < router->slot_end; slot++) {
		struct contact *contact = &router->contacts[slot];
		uint64_t still_us = now_us - earlier(now_us, still_since_us(contact));
		// A finger under the lens is reading a tip, or waiting for its moment.
		bool is_in_the_way = finger_lands && contact->route != ROUTE_IGNORED &&
			!gesture_aims_finely(router->machine);
		if (still_us >= (is_in_the_way ? IN_THE_WAY_US : ALONE_US)) {
			router_detach(router, slot, CONTACT_CANCEL);
			contact->is_stuck = true;
			router->contact_count--;
			router->context->stats.stuck_contacts++;
		}
	}
}

uint64_t stuck_deadline(const struct router *router) {
	uint64_t since_us = NEVER;
	for (int slot = 0; slot < router->slot_end; slot++) {
		since_us = earlier(since_us, still_since_us(&router->contacts[slot]));
	}
	return since_us == NEVER ? NEVER : since_us + ALONE_US;
}
