#include "overlay/marks.h"

#include <drm_fourcc.h>
#include <math.h>
#include <wlr/interfaces/wlr_buffer.h>
#include <wlr/types/wlr_scene.h>

#include "core/view.h"
#include "util/memory.h"
#include "util/wlroots_compat.h"

// The ring stays away for its first steps, so that ordinary taps draw nothing.
enum { RING_STEPS = 36, RING_FIRST_STEP = 12, FADE_MS = 500, FRAME_MS = 16 };
enum { SLATE = 0x12141c, INK = 0xffffff, ACCENT = 0xffc23d };

static const double RING_MM = 9; // wide enough to show around a fingertip
static const struct size HANDLE_MM = {5.5, 22};

/* Shapes. Each gives the pixel at a point, which is in millimetres from its middle. */

struct spot {
	struct point mm;
	double px_per_mm, amount;
	uint32_t argb;
};

/* Lays a colour over the spot, if that is inside a shape: at a distance below zero. */
static void lay(struct spot *spot, uint32_t rgb, double opacity, double distance_mm) {
	double cover = opacity * clamp(0.5 - distance_mm * spot->px_per_mm, 0, 1);
	uint8_t *under = (uint8_t *)&spot->argb;
	const uint8_t *over = (const uint8_t *)&(uint32_t){rgb | 0xff000000};
	for (int i = 0; i < 4 && cover > 0; i++) {
		under[i] = (uint8_t)lround(over[i] * cover + under[i] * (1 - cover));
	}
}

static double from_box_mm(struct point mm, struct size half_mm, double corner_mm) {
	struct point beyond = {
		fabs(mm.x) - half_mm.width + corner_mm, fabs(mm.y) - half_mm.height + corner_mm};
	return hypot(fmax(beyond.x, 0), fmax(beyond.y, 0)) - corner_mm;
}

/* Clockwise from the top, from 0 to 1. */
static double turn_of(struct point mm) {
	return 0.5 - atan2(mm.x, mm.y) / (2 * M_PI);
}

static void shade_ring(struct spot *spot) {
	double off_mm = fabs(sqrt(point_dot(spot->mm, spot->mm)) - RING_MM);
	if (off_mm < 1) {
		bool is_filled = turn_of(spot->mm) <= spot->amount;
		lay(spot, SLATE, is_filled ? 0.5 : 0.2, off_mm - (is_filled ? 0.65 : 0.35));
		lay(spot, spot->amount < 1 ? INK : ACCENT, is_filled ? 0.9 : 0.35,
			off_mm - (is_filled ? 0.45 : 0.22));
	}
}

/* A tab with a chevron. Its amount is the side of the screen. */
static void shade_handle(struct spot *spot) {
	struct point inwards = direction_inwards((enum direction)spot->amount);
	struct point mm = {
		point_dot(spot->mm, inwards), fabs(spot->mm.x * inwards.y + spot->mm.y * inwards.x)};
	double distance_mm = from_box_mm(mm, (struct size){HANDLE_MM.width, HANDLE_MM.height / 2}, 3);
	lay(spot, INK, 0.7, distance_mm);
	lay(spot, SLATE, 1, distance_mm + 0.25);
	lay(spot, ACCENT, 1, fmax(fabs(mm.x + mm.y - 3.4) * M_SQRT1_2 - 0.25, mm.y - 1.8));
}

/* An arrow that goes round, on a plate of the button's size. */
static void shade_restart(struct spot *spot) {
	struct point mm = spot->mm;
	lay(spot, ACCENT, 1, from_box_mm(mm, (struct size){23.5, 7.5}, 1.7));
	lay(spot, SLATE, turn_of(mm) > 0.16, fabs(point_length(mm) - 4) - 0.6);
	lay(spot, SLATE, 1, fmax(-mm.x - 0.2, (fabs(mm.y + 4) + mm.x - 2) * M_SQRT1_2));
}

/* Showing them */

struct pixels {
	struct wlr_buffer base;
	uint32_t argb[];
};

static void destroy_pixels(struct wlr_buffer *base) {
	wlr_buffer_finish(base);
	free(base);
}

static bool begin_access(
	struct wlr_buffer *base, uint32_t flags, void **data, uint32_t *format, size_t *stride) {
	*data = ((struct pixels *)base)->argb;
	*format = DRM_FORMAT_ARGB8888;
	*stride = 4 * (size_t)base->width;
	return true;
}

static void end_access(struct wlr_buffer *base) {
}

/* An empty area hides it. */
static void show(struct marks *marks, struct mark_image *image, void (*shade)(struct spot *),
	struct rect area_px, struct spot spot, double scale) {
	static const struct wlr_buffer_impl impl = {.destroy = destroy_pixels,
		.begin_data_ptr_access = begin_access,
		.end_data_ptr_access = end_access};
	if (rect_equal(image->area_px, area_px) && image->amount == spot.amount) {
		return;
	}
	wlr_scene_node_destroy(image->node ? &image->node->node : NULL);
	*image = (struct mark_image){.area_px = area_px, .amount = spot.amount};
	int width = (int)area_px.width;
	int height = (int)area_px.height;
	if (width < 1 || height < 1) {
		return;
	}
	struct pixels *pixels = allocate(sizeof *pixels + 4 * (size_t)width * (size_t)height);
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			spot.mm = point_scale(
				(struct point){x - (width - 1) / 2.0, y - (height - 1) / 2.0}, 1 / spot.px_per_mm);
			spot.argb = 0;
			shade(&spot);
			pixels->argb[y * width + x] = spot.argb;
		}
	}
	wlr_buffer_init(&pixels->base, &impl, width, height);
	image->node = wlr_scene_buffer_create(marks->tree, &pixels->base);
	wlr_buffer_drop(&pixels->base);
	wlr_scene_buffer_set_dest_size(
		image->node, (int)round(width / scale), (int)round(height / scale));
	wlr_scene_node_set_position(
		&image->node->node, (int)round(area_px.x / scale), (int)round(area_px.y / scale));
}

static struct rect around(struct point centre_px, double radius_px) {
	return (struct rect){
		centre_px.x - radius_px, centre_px.y - radius_px, 2 * radius_px, 2 * radius_px};
}

uint64_t marks_update(struct marks *marks, const struct filter *filter, struct rect restart_px,
	double output_scale, uint64_t now_us) {
	const struct settings *settings = filter_settings(filter);
	const struct facts *facts = filter_facts(filter);
	struct spot spot = {.px_per_mm = facts->screen.px_per_mm};
	show(marks, &marks->restart, shade_restart, restart_px, spot, output_scale);

	struct ring_view finger = filter_ring(filter);
	uint64_t step_us = ms_to_us(settings->touch.long_press_ms) / RING_STEPS;
	bool rests = finger.active && settings->feedback.ring;
	uint64_t step = rests ? earlier(RING_STEPS, (now_us - finger.landed_us) / step_us) : 0;
	spot.amount = ((double)step - RING_FIRST_STEP) / (RING_STEPS - RING_FIRST_STEP);
	struct rect ring_px =
		around(finger.output_px, spot.amount < 0 ? 0 : (RING_MM + 1) * spot.px_per_mm);
	show(marks, &marks->ring, shade_ring, ring_px, spot, output_scale);
	uint64_t next_us = rests && step < RING_STEPS
		? finger.landed_us + later(step + 1, RING_FIRST_STEP) * step_us
		: NEVER;

	if (!marks->handle_began_us && !rect_empty(facts->screen.game_px) && !facts->legend_open) {
		marks->handle_began_us = now_us;
	}
	marks->has_found_menu |= facts->own.is_modal;
	uint64_t fades_us =
		later(marks->handle_began_us + ms_to_us(settings->menu.handle_ms), marks->handle_stays_us);
	double opacity = clamp(1 - ((double)now_us - (double)fades_us) / (1000.0 * FADE_MS), 0, 1);
	bool has_handle = marks->handle_began_us && !marks->has_found_menu && opacity > 0 &&
		facts->own.has_menu && !facts->touch_disabled &&
		settings->menu.gesture != MENU_BY_NOTHING && settings->menu.handle_ms > 0;
	struct size output = facts->screen.output_px;
	struct point inwards = direction_inwards(settings->menu.side);
	struct point foot_px = {
		output.width * (1 - inwards.x) / 2, output.height * (1 - inwards.y) / 2};
	spot.amount = settings->menu.side;
	show(marks, &marks->handle, shade_handle,
		around(foot_px, has_handle ? (HANDLE_MM.height / 2 + 1) * spot.px_per_mm : 0), spot,
		output_scale);
	if (!marks->handle.node) {
		return next_us;
	}
	wlr_scene_buffer_set_opacity(marks->handle.node, (float)opacity);
	return earlier(next_us, later(fades_us, now_us + ms_to_us(FRAME_MS)));
}
