/* xcb's round trips, for talking to Xwayland and to an X11 host alike. */
#pragma once

#include <stdlib.h>
#include <string.h>
#include <xcb/xcb.h>

static inline int x11_event_type(const xcb_generic_event_t *event) {
	return event->response_type & 0x7f; // the top bit says that a client sent it
}

static inline xcb_atom_t x11_atom(xcb_connection_t *connection, const char *name) {
	xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(
		connection, xcb_intern_atom(connection, 0, (uint16_t)strlen(name), name), NULL);
	xcb_atom_t atom = reply ? reply->atom : XCB_ATOM_NONE;
	free(reply);
	return atom;
}

/* The first 64 bytes of a property, for the caller to free; NULL if the window has gone. */
static inline xcb_get_property_reply_t *x11_property(
	xcb_connection_t *connection, xcb_window_t window, xcb_atom_t property) {
	return xcb_get_property_reply(connection,
		xcb_get_property(connection, 0, window, property, XCB_GET_PROPERTY_TYPE_ANY, 0, 16), NULL);
}
