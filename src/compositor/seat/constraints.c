/* The game's pointer locks and confinements, and their echo on a nested host. */
#include <stdlib.h>
#include <wlr/types/wlr_pointer_constraints_v1.h>

#include "compositor/seat/seat.h"
#include "compositor/shell/window.h"

struct constraints {
	struct server *server;
	struct wlr_pointer_constraints_v1 *wlr;
	struct wlr_pointer_constraint_v1 *active;
	struct hooks hooks, active_hooks;
};

struct wlr_pointer_constraint_v1 *constraints_active(const struct constraints *constraints) {
	return constraints->active;
}

enum restraint constraints_restraint(const struct constraints *constraints) {
	if (!constraints->active) {
		return RESTRAINT_NONE;
	}
	return constraints->active->type == WLR_POINTER_CONSTRAINT_V1_LOCKED ? RESTRAINT_LOCKED
																		 : RESTRAINT_CONFINED;
}

/* A mouse that plays a finger must stay free to be aimed. */
static void restrain_host(const struct constraints *constraints) {
	const struct server *server = constraints->server;
	if (server->nested && server->nested->restrain && server->options->touch != PRESENCE_SHOW) {
		server->nested->restrain(server->nested, constraints_restraint(constraints));
	}
}

static void handle_active_destroy(void *owner, void *data) {
	struct constraints *constraints = owner;
	hooks_clear(&constraints->active_hooks);
	constraints->active = NULL;
	restrain_host(constraints);
}

static void handle_active_commit(void *owner, void *data) {
	struct constraints *constraints = owner;
	const struct wlr_pointer_constraint_v1 *active = constraints->active;
	if (active->current.committed & WLR_POINTER_CONSTRAINT_V1_STATE_CURSOR_HINT) {
		pointer_warped(constraints->server->pointer, active->surface,
			(struct point){active->current.cursor_hint.x, active->current.cursor_hint.y});
	}
}

void constraints_apply(struct constraints *constraints, bool free) {
	const struct server *server = constraints->server;
	const struct window *window = free ? NULL : windows_focused(server);
	struct wlr_pointer_constraint_v1 *old = constraints->active;
	struct wlr_pointer_constraint_v1 *wanted = window
		? wlr_pointer_constraints_v1_constraint_for_surface(
			  constraints->wlr, window->surface, server->seat)
		: NULL;
	if (wanted == old) {
		return;
	}
	hooks_clear(&constraints->active_hooks);
	constraints->active = wanted;
	if (old) {
		wlr_pointer_constraint_v1_send_deactivated(old);
	}
	if (wanted) {
		struct hooks *hooks = &constraints->active_hooks;
		hooks_add(hooks, &wanted->events.destroy, handle_active_destroy, constraints);
		hooks_add(hooks, &wanted->surface->events.commit, handle_active_commit, constraints);
		pointer_refocus(server->pointer);
		wlr_pointer_constraint_v1_send_activated(wanted);
	}
	restrain_host(constraints);
}

static void handle_new_constraint(void *owner, void *data) {
	struct constraints *constraints = owner;
	server_sync(constraints->server);
}

struct constraints *constraints_create(struct server *server) {
	struct constraints *constraints = allocate(sizeof *constraints);
	constraints->server = server;
	constraints->wlr = wlr_pointer_constraints_v1_create(server->display);
	hooks_add(&constraints->hooks, &constraints->wlr->events.new_constraint, handle_new_constraint,
		constraints);
	return constraints;
}

void constraints_destroy(struct constraints *constraints) {
	hooks_clear(&constraints->hooks);
	free(constraints);
}
