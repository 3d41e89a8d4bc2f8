#include "ui/debug.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/map/edge.h"
#include "ui/paint.h"

static const struct colour BAND = {1, 0.25, 0.25, 0.28};
static const struct colour REGION = {0.25, 1, 0.45, 1};

static void outline_game_rect(cairo_t *cairo, const struct screen *screen, struct rect game_px) {
	struct point near = screen_to_output(screen, (struct point){game_px.x, game_px.y});
	struct point far = screen_to_output(
		screen, (struct point){game_px.x + game_px.width, game_px.y + game_px.height});
	cairo_rectangle(cairo, near.x, near.y, far.x - near.x, far.y - near.y);
}

static void draw_map(struct debug_view *debug, const struct easel *easel) {
	const struct settings *settings = easel->settings;
	const struct screen *screen = easel->screen;
	const struct hints *hints = &debug->drawn_hints;
	cairo_t *cairo = sprite_begin(easel, screen->picture_px);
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
	const struct hints *hints = filter_hints(easel->filter);
	bool same = debug->map.node && hints->region_count == debug->drawn_hints.region_count;
	for (int i = 0; same && i < hints->region_count; i++) {
		same = rect_equal(hints->regions_game_px[i], debug->drawn_hints.regions_game_px[i]);
	}
	if (!same) {
		debug->drawn_hints = *hints;
		draw_map(debug, easel);
	}
}

static void update_caption(struct debug_view *debug, const struct easel *easel) {
	struct filter_status status = filter_status(easel->filter);
	const char *edges = status.edge_scrolling ? "scrolling" : "ready";
	for (unsigned bit = 0; suppression_names[bit]; bit++) {
		edges = status.suppression & 1U << bit ? suppression_names[bit] : edges;
	}
	char text[sizeof debug->drawn_caption];
	snprintf(text, sizeof text, "%s · %s · pointer %.0f,%.0f · edges: %s", mode_names[status.mode],
		status.gesture, status.pointer_game_px.x, status.pointer_game_px.y, edges);
	if (debug->caption.node && strcmp(text, debug->drawn_caption) == 0) {
		return;
	}
	memcpy(debug->drawn_caption, text, sizeof text);
	double width = fmin(easel_px(easel, 110), easel->screen->output_px.width);
	struct rect box = {(easel->screen->output_px.width - width) / 2, easel_px(easel, 8), width,
		easel_px(easel, 7)};
	cairo_t *cairo = sprite_begin(easel, box);
	paint_outline(cairo, box, INFINITY);
	paint_colour(cairo, SLATE);
	cairo_fill(cairo);
	paint_text(
		cairo, text, rect_inset(box, easel_px(easel, 2)), easel_px(easel, 2.8), ALIGN_CENTRE, INK);
	sprite_show(&debug->caption, easel, cairo, 0.9);
}

/* The inner ring's radius is the threshold. */
static void update_fingers(struct debug_view *debug, const struct easel *easel) {
	struct finger_view fingers[CONTACTS_MAX];
	int count = filter_fingers(easel->filter, fingers);
	for (int i = 0; i < CONTACTS_MAX; i++) {
		struct sprite *sprite = &debug->fingers[i];
		if (i >= count) {
			sprite_clear(sprite);
			continue;
		}
		if (!sprite->node) {
			double radius = filter_status(easel->filter).threshold_px;
			cairo_t *cairo =
				sprite_begin(easel, square_around((struct point){0, 0}, 2 * radius + 4));
			cairo_arc(cairo, 0, 0, 2 * radius, 0, 2 * M_PI);
			paint_plate(cairo, faded(ACCENT, 0.25), ACCENT, 2);
			cairo_arc(cairo, 0, 0, radius, 0, 2 * M_PI);
			paint_line(cairo, INK, 1);
			sprite_show(sprite, easel, cairo, 1);
		}
		sprite_centre_on(sprite, easel, fingers[i].output_px);
	}
}

void debug_view_update(struct debug_view *debug, const struct easel *easel) {
	if (easel->settings->feedback.debug && !rect_empty(easel->screen->game_px)) {
		update_map(debug, easel);
		update_caption(debug, easel);
		update_fingers(debug, easel);
	} else if (debug->map.node) {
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
