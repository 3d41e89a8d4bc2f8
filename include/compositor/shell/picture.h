/* Lays the windows' surfaces on the output, scaled, and finds the one under a point. */
#pragma once

#include <wlr/render/pass.h>
#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_scene.h>

#include "compositor/output/presenter.h"
#include "compositor/shell/window.h"
#include "core/base/framing.h"

struct picture *picture_create(
	struct windows *windows, struct filter *filter, struct presenter *presenter);
void picture_destroy(struct picture *picture);

/* Fills in the screen's picture_px and game_px. Returns whether any surface came, went or moved. */
bool picture_arrange(struct picture *picture, struct framing framing, struct screen *screen);
/* Shows what the loupe sees in `parent`, straight from the game's buffers, or stops doing so. */
void picture_show_lens(
	struct picture *picture, struct wlr_scene_tree *parent, struct lens lens, double output_scale);
/* Draws the game's windows over the whole of a buffer of that size. */
void picture_draw(const struct picture *picture, struct wlr_render_pass *pass, struct rect game_px,
	struct size buffer_px);
/* When the game last drew. */
uint64_t picture_last_frame_us(const struct picture *picture);

/* The surface that takes input there, or NULL. */
struct wlr_surface *picture_surface_at(const struct picture *picture, struct point game_px);
/* Where a surface shows, in the game's coordinates. Empty if it does not, or is NULL. */
struct rect picture_surface_rect(const struct wlr_surface *surface);

/* The window that it shows in, or NULL. */
struct window *picture_window_of(const struct wlr_surface *surface);

/* Between the game's coordinates and a surface's own. */
struct point picture_to_surface(const struct wlr_surface *surface, struct point game_px);
struct point picture_from_surface(const struct wlr_surface *surface, struct point surface_px);
