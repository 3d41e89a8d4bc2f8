#include <wlr/types/wlr_pointer_constraints_v1.h>

#include "host.h"

static struct wlr_pointer_constraint_v1 *constraint;
static struct wl_listener new_constraint, destroy;

bool constraint_locked(void) {
	return constraint && constraint->type == WLR_POINTER_CONSTRAINT_V1_LOCKED;
}

static void handle_constraint_destroy(struct wl_listener *listener, void *data) {
	wl_list_remove(&destroy.link);
	constraint = NULL;
	log_event("constraint state=free");
}

/* Never revoked, even without focus: letting go is left to the window, so a test can see it. */
static void handle_new_constraint(struct wl_listener *listener, void *data) {
	constraint = data;
	add_listener(&constraint->events.destroy, &destroy, handle_constraint_destroy);
	wlr_pointer_constraint_v1_send_activated(constraint);
	log_event("constraint state=%s", constraint_locked() ? "locked" : "confined");
}

void constraint_init(void) {
	struct wlr_pointer_constraints_v1 *constraints =
		wlr_pointer_constraints_v1_create(host.display);
	add_listener(&constraints->events.new_constraint, &new_constraint, handle_new_constraint);
}

void constraint_finish(void) {
	wl_list_remove(&new_constraint.link);
}
