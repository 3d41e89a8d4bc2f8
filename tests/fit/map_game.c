/*
 * A game with nothing but a map of 480x300, a toolbar and rain. It prints `camera X Y ZOOM TURN
 * DIALOG LIST VALUE` each frame, `notch` at the wheel, and `order` at any key or button that does
 * not move the map. Esc opens and closes a dialog. With no option the map stays still.
 *
 * - drag=BUTTON ratio=N, warp=1: that SDL button drags the map, N pixels for each; the pointer is
 *   put back
 * - joystick=BUTTON: the map scrolls while that button is held away from where it went down
 * - keys=PX_PER_S, accelerate=PX_PER_S2, wasd=PX_PER_S: the arrow keys scroll; ever faster; W, A, S
 *   and D scroll
 * - edges=PX, speed=PX_PER_S, wait_ms=MS, uphill=N: a band that wide scrolls; by default at 300;
 *   after that long; N times slower on the right
 * - over_ground=1, end=PX: those speeds grow with the zoom; the map ends that far left and up
 * - narrow=PX: it ends that far to each side
 * - wheel=PX, recentre=BUTTON: a notch scrolls; a click centres on a tile
 * - zoom=FACTOR, zoom_out_ms=MS, page_zoom=FACTOR: the wheel zooms; it draws nothing for that long
 *   on a notch down; Page Up and Page Down zoom
 * - closest=ZOOM, furthest=ZOOM: the ends of the zoom; by default 4 and 0.25
 * - overview=BUTTON: a press zooms out to a half, where the map has no room to move
 * - value=N, list=PX: a notch adds that much to a value; a list lies over the map, and a notch
 *   scrolls it that far
 * - most=N, tip=1: the value goes no higher, and a mark shows it; a mark comes with a notch down
 * - maps=1, then: a click on the toolbar switches between two maps; the options after then are the
 *   second's
 * - days_per_s=N: the light falls to 30% and rises again, that often
 * - turn=BUTTON, hover=N: a drag turns the camera; the pointer alone moves it, N pixels for each
 * - dialog=BUTTON, dialog_px=PX, menu=1: a press opens the dialog; its width; it starts in a menu,
 *   until a click
 * - clouds=PX_PER_S, snow=FLAKES, units=N: things that move by themselves
 * - cursor=GAIN: draws its own cursor from distances, at half that gain up and down, and prints its
 *   place
 * - inset=PX, unseen=1, rain=DROPS: that cursor stops short of the top left; it is not drawn; by
 *   default 20
 * - fps=N: draws at that rate, by default 30
 */
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

#include "scenery.h"

enum { WIDTH = 480, HEIGHT = 300, PANEL_PX = 80, CURSOR_PX = 6, UNIT_PX = 14, DEAD_ZONE_PX = 4 };

static char **options;
static SDL_Window *window;
static struct {
	double x, y, zoom, turn_rad;
} camera = {.zoom = 1};
static SDL_Point grip;
static SDL_FPoint own_cursor = {100, 100};
static double key_held_s, edge_held_s;
static bool is_in_menu, has_dialog, has_tip, is_on_second_map;
static int value = 5, list_px;
static const SDL_Rect LIST = {20, 40, 130, 220};

/* The number in NAME=NUMBER, or `usual`. The second map has the words after "then". */
static double option_or(const char *name, double usual) {
	bool is_of_second_map = false;
	for (char **word = options; *word; word++) {
		is_of_second_map |= strcmp(*word, "then") == 0;
		if (is_of_second_map == is_on_second_map && strncmp(*word, name, strlen(name)) == 0 &&
			(*word)[strlen(name)] == '=') {
			return strtod(*word + strlen(name) + 1, NULL);
		}
	}
	return usual;
}

static double option(const char *name) {
	return option_or(name, 0);
}

/* Input */

static void look_aside(double x_px, double y_px) {
	bool has_room = !option("overview") || camera.zoom > 0.5;
	if (!is_in_menu && !has_dialog && has_room) {
		double limit = option_or("end", INFINITY);
		camera.x = fmax(camera.x + x_px / camera.zoom, -limit);
		camera.x =
			SDL_clamp(camera.x, -option_or("narrow", INFINITY), option_or("narrow", INFINITY));
		camera.y = fmax(camera.y + y_px / camera.zoom, -limit);
	}
}

static void press(const SDL_MouseButtonEvent *event) {
	int button = event->button;
	grip = (SDL_Point){event->x, event->y};
	if (is_in_menu) {
		is_in_menu = button != SDL_BUTTON_LEFT;
	} else if (button == SDL_BUTTON_LEFT && event->x >= WIDTH - PANEL_PX && option("maps")) {
		is_on_second_map = !is_on_second_map;
	} else if (button == option("dialog")) {
		has_dialog = true;
	} else if (button == option("overview")) {
		camera.zoom = 0.5;
	} else if (button == option("recentre")) {
		camera.x = TILE_PX * round((camera.x + event->x - (WIDTH - PANEL_PX) / 2.0) / TILE_PX);
		camera.y = TILE_PX * round((camera.y + event->y - HEIGHT / 2.0) / TILE_PX);
	} else if (button != option("drag") && button != option("joystick") &&
		button != option("turn")) {
		printf("order button=%d x=%d y=%d\n", button, event->x, event->y);
	}
}

static bool holds(uint32_t buttons, const char *name) {
	return option(name) && buttons & SDL_BUTTON((int)option(name));
}

static void move(const SDL_MouseMotionEvent *event) {
	own_cursor.x =
		(float)SDL_clamp(own_cursor.x + event->xrel * option("cursor"), option("inset"), WIDTH - 1);
	own_cursor.y = (float)SDL_clamp(
		own_cursor.y + event->yrel * option("cursor") / 2, option("inset"), HEIGHT - 1);
	camera.turn_rad += holds(event->state, "turn") ? event->xrel * 0.005 : 0;
	look_aside(event->xrel * option("hover"), event->yrel * option("hover"));
	if (!holds(event->state, "drag")) {
		return;
	}
	double ratio = option_or("ratio", 1);
	look_aside((grip.x - event->x) * ratio, (grip.y - event->y) * ratio);
	if (!option("warp")) {
		grip = (SDL_Point){event->x, event->y};
	} else if (grip.x != event->x || grip.y != event->y) {
		SDL_WarpMouseInWindow(window, grip.x, grip.y);
	}
}

static void type(SDL_Keycode key) {
	bool is_arrow = key >= SDLK_RIGHT && key <= SDLK_UP;
	bool is_wasd = key == SDLK_w || key == SDLK_a || key == SDLK_s || key == SDLK_d;
	if (key == SDLK_ESCAPE) {
		has_dialog = !has_dialog;
	} else if ((key == SDLK_PAGEUP || key == SDLK_PAGEDOWN) && option("page_zoom")) {
		camera.zoom *= pow(option("page_zoom"), key == SDLK_PAGEUP ? 1 : -1);
	} else if (!(is_arrow && option("keys")) && !(is_wasd && option("wasd"))) {
		printf("order key=%s\n", SDL_GetKeyName(key));
	}
}

static void turn_wheel(const SDL_MouseWheelEvent *event) {
	SDL_Point at;
	SDL_GetMouseState(&at.x, &at.y);
	if (option("list") && SDL_PointInRect(&at, &LIST)) {
		list_px = SDL_max(0, list_px - event->y * (int)option("list"));
	} else if (at.x < WIDTH - PANEL_PX) {
		value = (int)fmin(value + event->y * option("value"), option_or("most", INFINITY));
		has_tip |= option("tip") && event->y < 0;
		look_aside(event->x * option("wheel"), -event->y * option("wheel") / 2);
		camera.zoom = SDL_clamp(camera.zoom * pow(option_or("zoom", 1), event->y),
			option_or("furthest", 0.25), option_or("closest", 4));
		SDL_Delay(event->y < 0 ? (uint32_t)option("zoom_out_ms") : 0);
	}
	printf("notch %d %d\n", event->x, event->y);
}

static void handle(const SDL_Event *event) {
	if (event->type == SDL_MOUSEBUTTONDOWN) {
		press(&event->button);
	} else if (event->type == SDL_MOUSEMOTION) {
		move(&event->motion);
	} else if (event->type == SDL_MOUSEWHEEL) {
		turn_wheel(&event->wheel);
	} else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
		type(event->key.keysym.sym);
	} else if (event->type == SDL_QUIT) {
		exit(0);
	}
}

static void scroll_by_keys(double passed_s) {
	const uint8_t *down = SDL_GetKeyboardState(NULL);
	int across = down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT];
	int along = down[SDL_SCANCODE_DOWN] - down[SDL_SCANCODE_UP];
	key_held_s = across || along ? key_held_s + passed_s : 0;
	double way_px = passed_s * (option("keys") + option("accelerate") * key_held_s);
	look_aside(across * way_px, along * way_px);
	way_px = passed_s * option("wasd");
	look_aside((down[SDL_SCANCODE_D] - down[SDL_SCANCODE_A]) * way_px,
		(down[SDL_SCANCODE_S] - down[SDL_SCANCODE_W]) * way_px);
}

static void scroll_by_pointer(double passed_s) {
	SDL_Point at;
	uint32_t buttons = SDL_GetMouseState(&at.x, &at.y);
	if (holds(buttons, "joystick") && hypot(at.x - grip.x, at.y - grip.y) > DEAD_ZONE_PX) {
		double pace = option_or("ratio", 10) * passed_s;
		look_aside((at.x - grip.x) * pace, (at.y - grip.y) * pace);
	}
	double band_px = SDL_GetMouseFocus() ? option("edges") : 0;
	double across = (at.x >= WIDTH - band_px ? 1 / option_or("uphill", 1) : 0) - (at.x < band_px);
	double along = (at.y >= HEIGHT - band_px) - (at.y < band_px);
	edge_held_s = across || along ? edge_held_s + passed_s : 0;
	if (edge_held_s > option("wait_ms") / 1000) {
		double way_px = option_or("speed", 300) * passed_s;
		look_aside(across * way_px, along * way_px);
	}
}

/* The picture */

static uint8_t map_grey(double x_px, double y_px, double cosine, double sine) {
	x_px -= (WIDTH - PANEL_PX) / 2.0;
	y_px -= HEIGHT / 2.0;
	return scenery_grey(
		7000 * is_on_second_map + camera.x + (x_px * cosine + y_px * sine) / camera.zoom,
		camera.y + (y_px * cosine - x_px * sine) / camera.zoom);
}

static void draw_ground(SDL_Surface *surface, double time_s) {
	double cosine = cos(camera.turn_rad);
	double sine = sin(camera.turn_rad);
	int dialog_px = (int)option_or("dialog_px", 200);
	SDL_Rect dialog = {110, 70, dialog_px, dialog_px * 3 / 4};
	double wind_px = option("clouds") * time_s;
	bool has_list = option("list");
	double light = is_in_menu ? 0.3 : 0.65 + 0.35 * cos(2 * M_PI * option("days_per_s") * time_s);
	for (int y = 0; y < HEIGHT; y++) {
		uint32_t *row = (uint32_t *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
		for (int x = 0; x < WIDTH; x++) {
			bool is_fixed = is_in_menu || x >= WIDTH - PANEL_PX;
			uint8_t grey = is_fixed ? scenery_grey(x + 9000, y) : map_grey(x, y, cosine, sine);
			grey = wind_px != 0 && !is_fixed ? clouded_grey(grey, x - wind_px, y) : grey;
			if (has_list && SDL_PointInRect(&(SDL_Point){x, y}, &LIST)) {
				grey = text_grey(x, y + list_px);
			} else if (has_dialog && SDL_PointInRect(&(SDL_Point){x, y}, &dialog)) {
				grey = text_grey(x - dialog.x, y);
			}
			row[x] = (uint32_t)(grey * light) * 0x010101U;
		}
	}
}

static void fill(SDL_Surface *surface, double x, double y, int side_px, uint32_t colour) {
	SDL_FillRect(surface, &(SDL_Rect){(int)x, (int)y, side_px, side_px}, colour);
}

static void draw(SDL_Surface *surface, int frame, double time_s) {
	draw_ground(surface, time_s);
	for (int drop = 0; drop < option_or("rain", 20); drop++) {
		uint32_t place = scramble(drop, frame);
		fill(surface, place % WIDTH, (int)(place / WIDTH % HEIGHT), 2, 0xc0c0ff);
	}
	for (int flake = 0; flake < option("snow"); flake++) {
		uint32_t place = scramble(flake, -1);
		fill(surface, fmod(place % WIDTH + 20 * time_s, WIDTH),
			fmod((int)(place / WIDTH % HEIGHT) + 60 * time_s, HEIGHT), 2 + flake % 3, 0xffffff);
	}
	for (int unit = 0; unit < option("units"); unit++) {
		uint32_t place = scramble(unit, -2);
		fill(surface, fmod(place % WIDTH + 40 * time_s, WIDTH) - camera.x,
			(int)(place / WIDTH % HEIGHT) - camera.y, UNIT_PX, place);
	}
	if (value < option("most") || has_tip) {
		fill(surface, WIDTH / 2.0, HEIGHT / 2.0, CURSOR_PX, 0xffffff);
	}
	if (option("cursor")) {
		printf("cursor %g %g\n", own_cursor.x, own_cursor.y);
	}
	if (option("cursor") && !option("unseen")) {
		fill(surface, own_cursor.x, own_cursor.y, CURSOR_PX, 0xffffff);
	}
}

int main(int argc, char *argv[]) {
	options = argv + 1;
	is_in_menu = option("menu");
	setvbuf(stdout, NULL, _IOLBF, 0);
	SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	SDL_Init(SDL_INIT_VIDEO);
	window = SDL_CreateWindow("map", 0, 0, WIDTH, HEIGHT, 0);
	SDL_SetRelativeMouseMode(option("cursor") != 0);
	double frame_ms = 1000 / option_or("fps", 30);
	uint64_t last_ms = SDL_GetTicks64();
	for (int frame = 0;; frame++) {
		for (SDL_Event event; SDL_PollEvent(&event);) {
			handle(&event);
		}
		uint64_t now_ms = SDL_GetTicks64();
		// As in real games, a stall does not make the camera leap.
		double passed_s = fmin((double)(now_ms - last_ms), 1.5 * frame_ms) / 1000;
		passed_s *= option("over_ground") ? camera.zoom : 1;
		last_ms = now_ms;
		scroll_by_keys(passed_s);
		scroll_by_pointer(passed_s);
		SDL_Surface *surface = SDL_GetWindowSurface(window);
		if (surface && surface->w >= WIDTH && surface->h >= HEIGHT) {
			draw(surface, frame, (double)now_ms / 1000);
			SDL_UpdateWindowSurface(window);
		}
		printf("camera %.1f %.1f %.3f %.1f %d %d %d\n", camera.x, camera.y, camera.zoom,
			camera.turn_rad * 180 / M_PI, has_dialog, list_px, value);
		SDL_Delay((uint32_t)fmax(1, frame_ms - (double)(SDL_GetTicks64() - now_ms)));
	}
}
