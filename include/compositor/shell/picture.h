/* Lays the windows' surfaces on the output, scaled, and finds the one under a point. */
#pragma once

#include <wlr/types/wlr_compositor.h>

#include "app/server.h"

struct picture *picture_create(struct server *server);
void picture_destroy(struct picture *picture);

/* Fills in the screen's picture_px and game_px. Returns whether any surface came, went or moved. */
bool picture_arrange(struct picture *picture, struct screen *screen);

/* The surface that takes input there, or NULL. */
struct wlr_surface *picture_surface_at(const struct picture *picture, struct point game_px);
/* Where a surface shows, in the game's coordinates. Empty if it does not, or is NULL. */
struct rect picture_surface_rect(const struct wlr_surface *surface);

/* A surface's own coordinates. */
static inline struct rect surface_extent(const struct wlr_surface *surface) {
	return (struct rect){0, 0, surface->current.width, surface->current.height};
}
