/* The band along the game's edges, where a resting pointer would scroll its camera. */
#pragma once

#include "core/base/context.h"

/* Its width on a side whose share is 1. */
double edge_band_px(const struct edge_settings *edge);
/* The game without its band. */
struct rect edge_inside(const struct edge_settings *edge, struct rect game_px);

/* A region with negative x or y, placed from the game's right or bottom edge. */
struct rect edge_place_region(struct rect region_px, struct rect game_px);
bool edge_is_exempt(const struct context *context, struct point game_px);

/* The nearest place where the pointer can rest. Exempt regions count as such. */
struct point edge_park(const struct context *context, struct point game_px);

/* A finger near a side that has no band, moved onto the picture's edge there. */
struct point edge_snap(const struct context *context, struct point output_px);

/* How hard a point pushes the camera on each axis, -1 to 1; zero outside the band or the game. */
struct point edge_push(const struct edge_settings *edge, struct rect game_px, struct point at_px);
/* The point moved onto the last pixel of each edge that it pushes. */
struct point edge_reach(struct rect game_px, struct point at_px, struct point push);
