#include "panel/faces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/input/layout.h"
#include "panel/base/icon.h"
#include "panel/base/language.h"
#include "panel/base/text.h"

static const double GAP_MM = 0.55; // drawn inside its area, so that neighbours stand apart
static const double LINE_MM = 0.24;
static const double CORNER_MM = 2;
static const double LEAST_TYPE_MM = 1.9;
static const double RING_RADIUS_MM = 17; // of a radial menu: clear of the thumb
static const double ITEM_RADIUS_MM = 6;
static const double KNOB_SHARE = 0.42;  // of a stick's radius
static const double FADED_SHARE = 0.22; // of their opacity

enum { FADE_MS = 400 };

struct control_sprite {
	enum control_look look;
	int item; // that a radial menu was last drawn with
	struct sprite body, knob;
};

static double line_px(const struct easel *easel) {
	return fmax(1, easel_px(easel, LINE_MM));
}

static double stick_radius_px(const struct easel *easel, const struct control_settings *control) {
	struct size output = easel->context->screen->output_px;
	return fmin(easel_px(easel, control->radius_mm), fmin(output.width, output.height) / 2);
}

/* The key that a button presses, if its label does not already name that key; else NULL. */
static const char *unsaid_key(
	const struct page_context *context, const struct control_settings *control) {
	const char *key = control->action.text;
	uint16_t code = chord_last(&control->action.chord);
	bool is_named =
		g_ascii_strncasecmp(key, control_label(control), strlen(control_label(control))) == 0 ||
		(code == KEY_ENTER && strcmp(control->label, "Enter") == 0);
	bool is_key = code > 0 && code < BTN_MISC && control->type == CONTROL_BUTTON;
	return is_key && !is_named && !context->settings->kiosk.is_public ? key : NULL;
}

static void draw_button(struct control_sprite *sprite, const struct easel *easel,
	const struct control_settings *control) {
	static const struct colour HELD = {0.95, 0.96, 1, 0.9};
	enum control_look look = sprite->look;
	struct rect area = layout_control(control, easel->context->screen);
	struct rect face = rect_inset(area, easel_px(easel, GAP_MM));
	cairo_t *cairo = sprite_begin(easel, easel_visible_part(easel, area));

	struct colour fill = look == LOOK_PRESSED ? HELD : GLASS;
	struct colour ink = look == LOOK_PRESSED || look == LOOK_LOCKED ? DARK_INK : INK;
	bool latched = look == LOOK_LATCHED || look == LOOK_LOCKED;
	paint_outline(cairo, face, control->round ? INFINITY : easel_px(easel, CORNER_MM));
	paint_plate(cairo, look == LOOK_LOCKED ? ACCENT : fill, latched ? ACCENT : faded(INK, 0.7),
		line_px(easel) * (latched ? 2 : 1));

	const char *label = translate(control_label(control));
	double side_px = fmin(face.width, face.height);
	bool glyph = g_utf8_strlen(label, -1) == 1;
	double size_px =
		fmin(side_px * (glyph ? 0.44 : 0.29), easel_px(easel, glyph ? 7 : 1.8) + side_px * 0.07);
	struct type type = {.font = easel->context->settings->overlay.font,
		.size_px = size_px,
		.least_px = easel_px(easel, LEAST_TYPE_MM),
		.is_bold = true,
		.align = ALIGN_CENTRE};
	struct rect box = rect_inset(face, side_px * (control->round ? 0.1 : 0.05));
	const char *key = unsaid_key(easel->context, control);
	if (key) {
		struct type small = type;
		small.size_px = fmax(type.least_px, 0.7 * size_px);
		small.is_bold = false;
		struct rect foot = {box.x, box.y + 0.58 * box.height, box.width, 0.36 * box.height};
		text_paint(cairo, key, small, foot, faded(ink, 0.8));
		box.height *= 0.8;
	}
	text_paint(cairo, label, type, box, look == LOOK_LATCHED ? ACCENT : ink);
	if (control->type == CONTROL_LATCH) {
		// A lamp, as on a Caps Lock key.
		struct rect lamp = {face.x + face.width / 2 - side_px * 0.14,
			face.y + face.height - side_px * 0.2, side_px * 0.28, side_px * 0.06};
		paint_outline(cairo, lamp, INFINITY);
		paint_colour(cairo, look == LOOK_LATCHED ? ACCENT : faded(ink, latched ? 1 : 0.4));
		cairo_fill(cairo);
	}
	sprite_show(&sprite->body, easel, cairo, 1);
}

static void draw_stick(struct control_sprite *sprite, const struct easel *easel,
	const struct control_settings *control) {
	bool held = sprite->look == LOOK_PRESSED;
	double radius = stick_radius_px(easel, control);
	double margin = 3 * line_px(easel);
	const struct point origin = {0, 0};

	cairo_t *cairo = sprite_begin(easel, square_around(origin, radius + margin));
	paint_outline(cairo, square_around(origin, radius), INFINITY);
	paint_plate(cairo, faded(GLASS, 0.6), faded(INK, 0.7), line_px(easel));
	for (int quarter = 0; quarter < 4; quarter++) {
		cairo_move_to(cairo, radius * 0.72, -radius * 0.1);
		cairo_line_to(cairo, radius * 0.82, 0);
		cairo_line_to(cairo, radius * 0.72, radius * 0.1);
		paint_line(cairo, faded(INK, 0.8), 1.5 * line_px(easel));
		cairo_rotate(cairo, M_PI_2);
	}
	sprite_show(&sprite->body, easel, cairo, 1);

	cairo = sprite_begin(easel, square_around(origin, radius * KNOB_SHARE + margin));
	paint_outline(cairo, square_around(origin, radius * KNOB_SHARE), INFINITY);
	paint_plate(cairo, faded(INK, held ? 0.9 : 0.35), INK, line_px(easel));
	sprite_show(&sprite->knob, easel, cairo, 1);
}

/* Under the finger, or at rest low in its area, where a thumb would land. */
static void place_stick(struct control_sprite *sprite, const struct easel *easel,
	const struct control_settings *control) {
	double radius = stick_radius_px(easel, control);
	struct rect area = layout_control(control, easel->context->screen);
	bool on_the_right = rect_centre(area).x > easel->context->screen->output_px.width / 2;
	struct point base = rect_clamp(rect_inset(area, 1.9 * radius),
		(struct point){on_the_right ? INFINITY : -INFINITY, INFINITY});
	struct point knob = base;

	const struct panel_finger *fingers = easel->context->state->fingers;
	for (int i = easel->context->state->finger_count - 1; i >= 0; i--) {
		if (fingers[i].control == control - easel->context->settings->controls) {
			base = fingers[i].landing_px;
			double reach = fmax(radius, point_distance(base, fingers[i].output_px));
			knob =
				point_add(base, point_scale(point_sub(fingers[i].output_px, base), radius / reach));
		}
	}
	sprite_centre_on(&sprite->body, base);
	sprite_centre_on(&sprite->knob, knob);
}

/* A cross that stays in its place. */
static void draw_dpad(struct control_sprite *sprite, const struct easel *easel,
	const struct control_settings *control) {
	struct rect area = layout_control(control, easel->context->screen);
	struct rect face = rect_inset(area, easel_px(easel, GAP_MM));
	cairo_t *cairo = sprite_begin(easel, easel_visible_part(easel, area));
	cairo_save(cairo);
	cairo_translate(cairo, face.x, face.y);
	cairo_scale(cairo, face.width / 12, face.height / 12);
	trace_strokes(cairo, "M4 0L8 0L8 4L12 4L12 8L8 8L8 12L4 12L4 8L0 8L0 4L4 4L4 0");
	cairo_restore(cairo);
	paint_plate(
		cairo, GLASS, sprite->look == LOOK_PRESSED ? ACCENT : faded(INK, 0.7), line_px(easel));
	static const enum icon arrows[DIRECTION_COUNT] = {
		ICON_ARROW_LEFT, ICON_ARROW_RIGHT, ICON_ARROW_UP, ICON_ARROW_DOWN};
	for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
		struct point inwards = direction_inwards(direction);
		struct point at_px = point_sub(rect_centre(face),
			(struct point){inwards.x * face.width / 3, inwards.y * face.height / 3});
		paint_icon(cairo, arrows[direction], at_px, fmin(face.width, face.height) / 5, INK);
	}
	sprite_show(&sprite->body, easel, cairo, 1);
}

/* A radial menu's items, around where the thumb landed. */
static void draw_items(struct control_sprite *sprite, const struct easel *easel,
	const struct control_settings *control, struct point middle_px) {
	double item_px = easel_px(easel, ITEM_RADIUS_MM);
	double ring_px = easel_px(easel, RING_RADIUS_MM);
	cairo_t *cairo = sprite_begin(
		easel, easel_visible_part(easel, square_around(middle_px, ring_px + 1.2 * item_px)));
	struct type type = {.font = easel->context->settings->overlay.font,
		.size_px = 0.6 * item_px,
		.least_px = easel_px(easel, LEAST_TYPE_MM),
		.is_bold = true,
		.align = ALIGN_CENTRE};
	int count = control_item_count(control);
	for (int i = 0; i < count; i++) {
		const struct action *item = &control->items[i];
		double angle = 2 * M_PI * i / count;
		struct rect face = square_around(
			point_add(middle_px, (struct point){ring_px * sin(angle), -ring_px * cos(angle)}),
			item_px);
		if (item->chord.count > 0) {
			paint_outline(cairo, face, INFINITY);
			paint_plate(cairo, i == sprite->item ? ACCENT : SLATE, INK, line_px(easel));
			text_paint(cairo, item->text, type, rect_inset(face, 0.15 * item_px),
				i == sprite->item ? DARK_INK : INK);
		}
	}
	sprite_show(&sprite->knob, easel, cairo, 1);
}

static void follow_thumb(struct control_sprite *sprite, const struct easel *easel, int index) {
	const struct page_context *context = easel->context;
	const struct control_settings *control = &context->settings->controls[index];
	for (int i = 0; i < context->state->finger_count; i++) {
		const struct panel_finger *finger = &context->state->fingers[i];
		if (finger->control == index) {
			int item = layout_radial_item(
				control, context->screen, point_sub(finger->output_px, finger->landing_px));
			if (item != sprite->item || !sprite->knob.shown) {
				sprite->item = item;
				draw_items(sprite, easel, control, finger->landing_px);
			}
			return;
		}
	}
	sprite_clear(&sprite->knob);
}

static void update_control(struct control_sprite *sprite, const struct easel *easel, int index) {
	const struct control_settings *control = &easel->context->settings->controls[index];
	enum control_look look =
		control->type == CONTROL_LOOK ? LOOK_ABSENT : easel->context->state->looks[index];
	if (look != sprite->look) {
		sprite->look = look;
		if (look == LOOK_ABSENT) {
			sprite_clear(&sprite->body);
			sprite_clear(&sprite->knob);
		} else if (control->type == CONTROL_STICK) {
			draw_stick(sprite, easel, control);
		} else if (control->type == CONTROL_DPAD) {
			draw_dpad(sprite, easel, control);
		} else {
			draw_button(sprite, easel, control);
		}
	}
	if (control->type == CONTROL_RADIAL) {
		follow_thumb(sprite, easel, index);
	} else if (sprite->knob.shown) {
		place_stick(sprite, easel, control);
	}
}

static void redraw(struct control_sprites *sprites, const struct easel *easel) {
	if (!sprites->drawn && easel->context->settings->control_count > 0) {
		int count = easel->context->settings->control_count;
		sprites->items = calloc((size_t)count, sizeof *sprites->items);
		sprites->count = sprites->items ? count : 0;
	}
	sprites->drawn = true;
	for (int i = 0; i < sprites->count; i++) {
		update_control(&sprites->items[i], easel, i);
	}
}

/* Returns when their opacity next changes. */
static uint64_t fade(struct control_sprites *sprites, const struct easel *easel) {
	const struct settings *settings = easel->context->settings;
	bool fades = false;
	for (int i = 0; i < sprites->count && settings->overlay.fade_s > 0; i++) {
		fades = fades || sprites->items[i].look == LOOK_RESTING;
		if (sprites->items[i].look != LOOK_RESTING && sprites->items[i].look != LOOK_ABSENT) {
			fades = false;
			break;
		}
	}
	uint64_t fades_us = sprites->used_us + 1000 * ms_to_us(settings->overlay.fade_s);
	double progress = fades ? easel_progress(easel, fades_us, FADE_MS) : 0;
	for (int i = 0; i < sprites->count; i++) {
		struct control_sprite *sprite = &sprites->items[i];
		double opacity = settings->overlay.opacity * (1 - progress * (1 - FADED_SHARE));
		if (settings->controls[i].type == CONTROL_STICK && sprite->look != LOOK_PRESSED) {
			opacity *= 0.7;
		}
		sprite_set_opacity(&sprite->body, opacity);
		sprite_set_opacity(&sprite->knob, opacity);
	}
	return fades && progress < 1 ? later(fades_us, easel_next_frame_us(easel)) : NEVER;
}

uint64_t control_sprites_update(struct control_sprites *sprites, const struct easel *easel) {
	uint32_t revision = easel->context->state->controls_revision;
	const uint8_t *looks = easel->context->state->looks;
	if (!sprites->drawn || sprites->revision != revision ||
		memcmp(sprites->looks, looks, sizeof sprites->looks) != 0) {
		memcpy(sprites->looks, looks, sizeof sprites->looks);
		sprites->revision = revision;
		sprites->used_us = easel->now_us;
		sprites->next_fade_us = 0;
		redraw(sprites, easel);
	}
	if (easel->now_us >= sprites->next_fade_us) {
		sprites->next_fade_us = fade(sprites, easel);
	}
	return sprites->next_fade_us;
}

void control_sprites_clear(struct control_sprites *sprites) {
	for (int i = 0; i < sprites->count; i++) {
		sprite_clear(&sprites->items[i].body);
		sprite_clear(&sprites->items[i].knob);
	}
	free(sprites->items);
	*sprites = (struct control_sprites){0};
}
