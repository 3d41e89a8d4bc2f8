#include "panel/debug.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/filter.h"
#include "core/map/edge.h"
#include "panel/base/text.h"

static const struct colour BAND = {1, 0.25, 0.25, 0.28};
static const struct colour REGION = {0.25, 1, 0.45, 1};

static void outline_game_rect(cairo_t *cairo, const struct screen *screen, struct rect game_px) {
	struct point near = screen_to_output(screen, (struct point){game_px.x, game_px.y});
	struct point far = screen_to_output(
		screen, (struct point){game_px.x + game_px.width, game_px.y + game_px.height});
	cairo_rectangle(cairo, near.x, near.y, far.x - near.x, far.y - near.y);
}

static void draw_map(struct debug_view *debug, const struct easel *easel) {
	const struct settings *settings = easel->context->settings;
	const struct screen *screen = easel->context->screen;
	const struct hints *hints = &debug->drawn_hints;
	cairo_t *cairo = sprite_begin(easel, easel_visible_part(easel, screen->picture_px));
	outline_game_rect(cairo, screen, screen->game_px);
	outline_game_rect(cairo, screen, edge_inside(&settings->edge, screen->game_px));
	cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
	paint_colour(cairo, BAND);
	cairo_fill(cairo);

	for (int i = 0; i < settings->region_count; i++) {
		outline_game_rect(
			cairo, screen, edge_place_region(settings->regions[i].game_px, screen->game_px));
	}
	for (int i = 0; i < hints->region_count; i++) {
		outline_game_rect(cairo, screen, hints->regions_game_px[i]);
	}
	cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_WINDING);
	paint_plate(cairo, faded(REGION, 0.2), REGION, 2);
	sprite_show(&debug->map, easel, cairo, 1);
}

static void update_map(struct debug_view *debug, const struct easel *easel) {
	const struct hints *hints = &easel->context->state->debug.hints;
	bool same = debug->map.shown &&
		rect_equal(debug->drawn_picture_px, easel->context->screen->picture_px) &&
		hints->region_count == debug->drawn_hints.region_count;
	for (int i = 0; same && i < hints->region_count; i++) {
		same = rect_equal(hints->regions_game_px[i], debug->drawn_hints.regions_game_px[i]);
	}
	if (!same) {
		debug->drawn_hints = *hints;
		debug->drawn_picture_px = easel->context->screen->picture_px;
		draw_map(debug, easel);
	}
}

static void update_caption(struct debug_view *debug, const struct easel *easel) {
	const struct panel_state *state = easel->context->state;
	const char *edges = state->debug.edge_scrolling ? "scrolling" : "ready";
	for (unsigned bit = 0; suppression_names[bit]; bit++) {
		edges = state->suppression & 1U << bit ? suppression_names[bit] : edges;
	}
	char text[sizeof debug->drawn_caption];
	snprintf(text, sizeof text, "%s · %s · pointer %.0f,%.0f · edges: %s", mode_names[state->mode],
		state->debug.gesture, state->pointer_game_px.x, state->pointer_game_px.y, edges);
	if (debug->caption.shown && strcmp(text, debug->drawn_caption) == 0) {
		return;
	}
	memcpy(debug->drawn_caption, text, sizeof text);
	double width = fmin(easel_px(easel, 110), easel->context->screen->output_px.width);
	struct rect box = {(easel->context->screen->output_px.width - width) / 2, easel_px(easel, 8),
		width, easel_px(easel, 7)};
	cairo_t *cairo = sprite_begin(easel, box);
	paint_outline(cairo, box, INFINITY);
	paint_colour(cairo, SLATE);
	cairo_fill(cairo);
	struct type type = {.font = easel->context->settings->overlay.font,
		.size_px = easel_px(easel, 2.8),
		.least_px = easel_px(easel, 1.9),
		.is_bold = true,
		.align = ALIGN_CENTRE};
	text_paint(cairo, text, type, rect_inset(box, easel_px(easel, 2)), INK);
	sprite_show(&debug->caption, easel, cairo, 0.9);
}

/* The inner ring's radius is the threshold. */
static void update_fingers(struct debug_view *debug, const struct easel *easel) {
	const struct panel_state *state = easel->context->state;
	for (int i = 0; i < CONTACTS_MAX; i++) {
		struct sprite *sprite = &debug->fingers[i];
		if (i >= state->finger_count) {
			sprite_clear(sprite);
			continue;
		}
		if (!sprite->shown) {
			double radius = state->threshold_px;
			cairo_t *cairo =
				sprite_begin(easel, square_around((struct point){0, 0}, 2 * radius + 4));
			cairo_arc(cairo, 0, 0, 2 * radius, 0, 2 * M_PI);
			paint_plate(cairo, faded(ACCENT, 0.25), ACCENT, 2);
			cairo_arc(cairo, 0, 0, radius, 0, 2 * M_PI);
			paint_line(cairo, INK, 1);
			sprite_show(sprite, easel, cairo, 1);
		}
		sprite_centre_on(sprite, state->fingers[i].output_px);
	}
}

void debug_view_update(struct debug_view *debug, const struct easel *easel) {
	if (easel->context->settings->feedback.debug && !rect_empty(easel->context->screen->game_px)) {
		update_map(debug, easel);
		update_caption(debug, easel);
		update_fingers(debug, easel);
	} else if (debug->map.shown) {
		debug_view_clear(debug);
	}
}

void debug_view_clear(struct debug_view *debug) {
	sprite_clear(&debug->map);
	sprite_clear(&debug->caption);
	for (int i = 0; i < CONTACTS_MAX; i++) {
		sprite_clear(&debug->fingers[i]);
	}
}
