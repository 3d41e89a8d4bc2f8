/* Draws the cursor. Whether it shows is the core's decision. */
#pragma once

#include "compositor/output/output.h"

struct cursor *cursor_create(const struct outputs *outputs, const struct filter *filter);
void cursor_destroy(struct cursor *cursor);
/* The next cursor_draw() starts afresh. */
void cursor_invalidate(struct cursor *cursor);
void cursor_draw(struct cursor *cursor);
/* A mouse that acts as a finger shows an arrow here, so that it can be aimed. */
void cursor_show_fingertip(struct cursor *cursor, struct point output_px);
bool cursor_is_drawn(const struct cursor *cursor);
/* The shape that the program has asked for by name, such as "text"; else NULL. */
const char *cursor_games_shape(const struct cursor *cursor);
