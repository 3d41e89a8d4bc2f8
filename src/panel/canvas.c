#include "panel/canvas.h"

#include <math.h>
#include <string.h>

enum { SLIDE_MS = 130 };

static const double SLIDE_MM = 10;

/* Widgets */

struct drawn {
	struct sheet_entry entry; // its widget's pointers are stale
	struct sprite sprite;
};

static void free_drawn(void *data) {
	struct drawn *drawn = data;
	if (drawn) {
		sprite_clear(&drawn->sprite);
		g_free(drawn);
	}
}

/* But for their places. */
static bool look_alike(const struct sheet_entry *old, const struct sheet_entry *new) {
	const struct widget *a = &old->widget;
	const struct widget *b = &new->widget;
	return a->kind == b->kind && a->area_px.width == b->area_px.width &&
		a->area_px.height == b->area_px.height && a->icon == b->icon && a->picture == b->picture &&
		a->tone == b->tone && a->look == b->look && a->disabled == b->disabled &&
		rect_equal(a->gauge, b->gauge) && strcmp(old->label, new->label) == 0 &&
		strcmp(old->detail, new->detail) == 0;
}

static void draw_entry(
	struct drawn *drawn, const struct sheet_entry *entry, const struct easel *easel) {
	struct rect old = drawn->entry.widget.area_px;
	struct rect area = entry->widget.area_px;
	bool are_whole = rect_equal(easel_visible_part(easel, old), old) &&
		rect_equal(easel_visible_part(easel, area), area);
	if (drawn->sprite.shown && look_alike(&drawn->entry, entry) &&
		(are_whole || rect_equal(old, area))) {
		sprite_move_by(&drawn->sprite, (struct point){area.x - old.x, area.y - old.y});
	} else {
		cairo_t *cairo = sprite_begin(easel, easel_visible_part(easel, area));
		widget_paint(cairo, &entry->widget, easel->context);
		sprite_show(&drawn->sprite, easel, cairo, 1);
	}
	drawn->entry = *entry;
}

static void draw_sheet(GPtrArray *drawn, const struct sheet *sheet, const struct easel *easel) {
	g_ptr_array_set_size(drawn, sheet_count(sheet));
	for (int i = 0; i < sheet_count(sheet); i++) {
		drawn->pdata[i] = drawn->pdata[i] ? drawn->pdata[i] : g_new0(struct drawn, 1);
		draw_entry(drawn->pdata[i], sheet_at(sheet, i), easel);
	}
}

/* The menu glides in from its edge. Returns when it next moves. */
static uint64_t slide(struct canvas *canvas, const struct page *page, const struct easel *easel) {
	if (page && !canvas->has_page) {
		canvas->opened_us = easel->now_us;
	}
	canvas->has_page = page != NULL;
	double progress =
		page && page->slides_in ? easel_progress(easel, canvas->opened_us, SLIDE_MS) : 1;
	canvas->stage->shifts_px[DEPTH_PAGE] =
		point_scale(direction_inwards(easel->context->settings->menu.side),
			-pow(1 - progress, 3) * easel_px(easel, SLIDE_MM));
	return progress < 1 ? easel_next_frame_us(easel) : NEVER;
}

/* The loupe's frame and cross-hair. The picture inside is tapbooth's to show. */
static void draw_loupe(struct sprite *frame, const struct easel *easel) {
	struct lens lens = easel->context->state->lens;
	if (rect_empty(lens.to_px)) {
		sprite_clear(frame);
		return;
	}
	if (!frame->shown) {
		double rim_px = easel_px(easel, 0.9);
		struct rect glass = square_around((struct point){0, 0}, lens.to_px.width / 2);
		cairo_t *cairo = sprite_begin(easel, rect_inset(glass, -2 * rim_px));
		// The rim is thick enough to hide the picture's square corners.
		paint_outline(cairo, glass, 1.5 * rim_px);
		paint_line(cairo, ACCENT, rim_px);
		for (int quarter = 0; quarter < 4; quarter++) {
			cairo_move_to(cairo, easel_px(easel, 1.2), 0);
			cairo_line_to(cairo, easel_px(easel, 4), 0);
			paint_line(cairo, ACCENT, fmax(1, easel_px(easel, 0.3)));
			cairo_rotate(cairo, M_PI_2);
		}
		sprite_show(frame, easel, cairo, 1);
	}
	sprite_centre_on(frame, rect_centre(lens.to_px));
}

/* The whole */

static void clear(struct canvas *canvas) {
	control_sprites_clear(&canvas->controls);
	debug_view_clear(&canvas->debug);
	sprite_clear(&canvas->loupe);
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		g_ptr_array_set_size(canvas->drawn[slot], 0);
	}
}

uint64_t canvas_draw(struct canvas *canvas, const struct open_pages *open_pages, uint64_t now_us) {
	static const enum depth depths[SLOT_COUNT] = {[SLOT_NOTICE] = DEPTH_NOTICE,
		[SLOT_DIALOG] = DEPTH_DIALOG,
		[SLOT_BAR] = DEPTH_BAR,
		[SLOT_QUESTION] = DEPTH_QUESTION,
		[SLOT_PAGE] = DEPTH_PAGE,
		[SLOT_LEGEND] = DEPTH_LEGEND,
		[SLOT_COUNTDOWN] = DEPTH_COUNTDOWN,
		[SLOT_MESSAGE] = DEPTH_MESSAGE};
	const struct panel_state *state = open_pages->context->state;
	if (state->screen.output_px.width == 0) {
		return NEVER;
	}
	if (canvas->revision != state->canvas_revision) {
		canvas->revision = state->canvas_revision;
		clear(canvas);
	}
	struct easel easel = {.stage = canvas->stage, .context = open_pages->context, .now_us = now_us};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		easel.depth = depths[slot];
		draw_sheet(canvas->drawn[slot], &open_pages->stacks[slot].sheet, &easel);
	}
	easel.depth = DEPTH_LOUPE;
	draw_loupe(&canvas->loupe, &easel);
	easel.depth = DEPTH_DEBUG;
	debug_view_update(&canvas->debug, &easel);
	easel.depth = DEPTH_CONTROLS;
	uint64_t next_us = earlier(control_sprites_update(&canvas->controls, &easel),
		slide(canvas, open_pages_page(open_pages, SLOT_PAGE), &easel));
	stage_commit(canvas->stage, state->output_scale);
	return next_us;
}

void canvas_init(struct canvas *canvas, struct stage *stage) {
	*canvas = (struct canvas){.stage = stage};
	for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
		canvas->drawn[slot] = g_ptr_array_new_with_free_func(free_drawn);
	}
}
