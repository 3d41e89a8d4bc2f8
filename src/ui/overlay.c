#include "ui/overlay.h"

#include <math.h>
#include <wlr/types/wlr_scene.h>

#include "core/input/layout.h"
#include "util/memory.h"

enum { SLIDE_MS = 130 };

static const double SLIDE_MM = 10;
static const float DIMMED[4] = {0, 0, 0, 0.45F};

struct overlay *overlay_create(struct wlr_scene_tree *parent, struct menu_subjects subjects) {
	struct overlay *overlay = allocate(sizeof *overlay);
	overlay->filter = subjects.filter;
	overlay->lower = wlr_scene_tree_create(parent);
	overlay->bar = wlr_scene_tree_create(parent);
	overlay->lens = wlr_scene_tree_create(parent);
	overlay->shade = wlr_scene_tree_create(parent);
	overlay->page = wlr_scene_tree_create(parent);
	overlay->upper = wlr_scene_tree_create(parent);
	subjects.legend = &overlay->legend;
	legend_screen_init(&overlay->legend, subjects.filter, subjects.game);
	notice_screen_init(&overlay->notice, subjects.filter, subjects.game);
	filter_add_screen(subjects.filter, &overlay->notice.input);
	menu_init(&overlay->menu, &subjects);
	filter_add_screen(subjects.filter, &overlay->legend.input);
	return overlay;
}

void overlay_destroy(struct overlay *overlay) {
	overlay_invalidate(overlay);
	menu_finish(&overlay->menu);
	free(overlay);
}

void overlay_invalidate(struct overlay *overlay) {
	control_sprites_clear(&overlay->controls);
	sprite_clear(&overlay->ring.sprite);
	debug_view_clear(&overlay->debug);
	sprite_clear(&overlay->handle.sprite);
	sprite_clear(&overlay->notice.sprite);
	sprite_clear(&overlay->loupe);
	sheet_invalidate(&overlay->menu.sheet);
	sheet_invalidate(&overlay->menu.bar);
	sheet_invalidate(&overlay->menu.message);
	legend_screen_clear(&overlay->legend);
}

/* Drawing */

static void dim(struct overlay *overlay, const struct easel *easel) {
	bool is_wanted = overlay->menu.sheet.is_modal;
	if (is_wanted && !overlay->dimmer) {
		overlay->dimmer = wlr_scene_rect_create(overlay->shade, 0, 0, DIMMED);
	} else if (!is_wanted && overlay->dimmer) {
		wlr_scene_node_destroy(&overlay->dimmer->node);
		overlay->dimmer = NULL;
	}
	if (overlay->dimmer) {
		struct size output = easel->screen->output_px;
		wlr_scene_rect_set_size(overlay->dimmer, (int)ceil(output.width / easel->output_scale),
			(int)ceil(output.height / easel->output_scale));
	}
}

/* The menu glides in from its edge. Returns when it next moves. */
static uint64_t slide(struct overlay *overlay, const struct easel *easel) {
	const struct menu *menu = &overlay->menu;
	double progress =
		menu->page == &MENU_PAGE ? easel_progress(easel, menu->opened_us, SLIDE_MS) : 1;
	struct point offset = point_scale(direction_inwards(easel->settings->menu.side),
		-pow(1 - progress, 3) * easel_px(easel, SLIDE_MM) / easel->output_scale);
	wlr_scene_node_set_position(&overlay->page->node, (int)round(offset.x), (int)round(offset.y));
	return progress < 1 ? easel_next_frame_us(easel) : NEVER;
}

/* Returns when it next changes. */
static uint64_t draw_menu(struct overlay *overlay, struct easel easel) {
	struct menu *menu = &overlay->menu;
	easel.tree = overlay->bar;
	sheet_draw(&menu->bar, &easel);
	easel.tree = overlay->shade;
	magnifier_draw_loupe(&overlay->loupe, &easel);
	dim(overlay, &easel);
	easel.tree = overlay->page;
	sheet_draw(&menu->sheet, &easel);
	easel.tree = overlay->upper;
	sheet_draw(&menu->message, &easel);
	return earlier(slide(overlay, &easel), menu_is_saying(menu) ? menu->said.until_us : NEVER);
}

uint64_t overlay_draw(struct overlay *overlay, double output_scale, uint64_t now_us) {
	struct easel easel = {.tree = overlay->upper,
		.filter = overlay->filter,
		.settings = filter_settings(overlay->filter),
		.screen = &filter_facts(overlay->filter)->screen,
		.output_scale = output_scale,
		.now_us = now_us};
	if (easel.screen->output_px.width == 0) {
		return NEVER;
	}
	legend_screen_draw(&overlay->legend, &easel);
	uint64_t next_us = draw_menu(overlay, easel);
	easel.tree = overlay->lower;
	notice_screen_draw(&overlay->notice, &easel);
	next_us = earlier(next_us, control_sprites_update(&overlay->controls, &easel));
	next_us = earlier(next_us, handle_update(&overlay->handle, &easel));
	debug_view_update(&overlay->debug, &easel);
	return earlier(next_us, ring_update(&overlay->ring, &easel));
}

/* Targets */

static void visit_unless_covered(
	const struct menu *menu, const struct widget *widget, widget_visitor *visit, void *data) {
	struct point centre_px = rect_centre(widget->area_px);
	if (!sheet_covers(&menu->sheet, centre_px) && !sheet_covers(&menu->bar, centre_px)) {
		visit(data, widget);
	}
}

void overlay_each_target(const struct overlay *overlay, widget_visitor *visit, void *data) {
	const struct menu *menu = &overlay->menu;
	const struct settings *settings = menu_settings(menu);
	const struct screen *screen = menu_screen(menu);
	for (int i = 0; i < settings->control_count; i++) {
		const struct control_settings *control = &settings->controls[i];
		struct widget target = {.name = control->name,
			.label = control_label(control),
			.area_px = layout_control(control, screen),
			.look = filter_control_look(overlay->filter, i)};
		if (target.look != LOOK_ABSENT) {
			visit_unless_covered(menu, &target, visit, data);
		}
	}
	if (overlay->notice.shown != NOTICE_NONE) {
		visit_unless_covered(menu,
			&(struct widget){.name = "notice-restart",
				.label = "Restart",
				.area_px = notice_button_px(&overlay->notice),
				.look = LOOK_RESTING},
			visit, data);
	}
	sheet_each(&menu->bar, visit, data);
	sheet_each(&menu->sheet, visit, data);
	if (filter_facts(overlay->filter)->legend_open) {
		visit(data,
			&(struct widget){.name = "legend-close",
				.label = "Tap anywhere to close",
				.area_px = {0, 0, screen->output_px.width, screen->output_px.height},
				.look = LOOK_RESTING});
	}
}
