/* A game with nothing but a map, a panel and some rain. docs/testing.md lists its options. */
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

#include "scenery.h"

enum { WIDTH = 480, HEIGHT = 300, PANEL_PX = 80, CURSOR_PX = 6 };

static char **options;
static SDL_Window *window;
static struct {
	double x, y, zoom;
} camera = {.zoom = 1};
static SDL_Point grip;
static SDL_FPoint own_cursor = {100, 100};
static double key_held_s;

/* The number in NAME=NUMBER, or 0. */
static double option(const char *name) {
	for (char **word = options; *word; word++) {
		if (strncmp(*word, name, strlen(name)) == 0 && (*word)[strlen(name)] == '=') {
			return strtod(*word + strlen(name) + 1, NULL);
		}
	}
	return 0;
}

static void look_aside(double x_px, double y_px) {
	camera.x += x_px / camera.zoom;
	camera.y += y_px / camera.zoom;
}

static void press(const SDL_MouseButtonEvent *event) {
	grip = (SDL_Point){event->x, event->y};
	if (event->button == option("recentre")) {
		camera.x = TILE_PX * round((camera.x + event->x - (WIDTH - PANEL_PX) / 2.0) / TILE_PX);
		camera.y = TILE_PX * round((camera.y + event->y - HEIGHT / 2.0) / TILE_PX);
	} else if (event->button != option("drag")) {
		printf("order button=%d\n", event->button);
	}
}

static void move(const SDL_MouseMotionEvent *event) {
	own_cursor.x = (float)SDL_clamp(own_cursor.x + event->xrel * option("cursor"), 0, WIDTH - 1);
	own_cursor.y =
		(float)SDL_clamp(own_cursor.y + event->yrel * option("cursor") / 2, 0, HEIGHT - 1);
	if (!option("drag") || !(event->state & SDL_BUTTON((int)option("drag")))) {
		return;
	}
	look_aside((grip.x - event->x) * option("ratio"), (grip.y - event->y) * option("ratio"));
	if (!option("warp")) {
		grip = (SDL_Point){event->x, event->y};
	} else if (grip.x != event->x || grip.y != event->y) {
		SDL_WarpMouseInWindow(window, grip.x, grip.y);
	}
}

static void handle(const SDL_Event *event) {
	if (event->type == SDL_MOUSEBUTTONDOWN) {
		press(&event->button);
	} else if (event->type == SDL_MOUSEMOTION) {
		move(&event->motion);
	} else if (event->type == SDL_MOUSEWHEEL) {
		look_aside(event->wheel.x * option("wheel"), -event->wheel.y * option("wheel") / 2);
		camera.zoom *= option("zoom") ? pow(option("zoom"), event->wheel.y) : 1;
	} else if (event->type == SDL_KEYDOWN && option("page_zoom")) {
		SDL_Keycode key = event->key.keysym.sym;
		camera.zoom *= pow(option("page_zoom"), (key == SDLK_PAGEUP) - (key == SDLK_PAGEDOWN));
	} else if (event->type == SDL_QUIT) {
		exit(0);
	}
}

static void scroll(double passed_s) {
	const uint8_t *down = SDL_GetKeyboardState(NULL);
	int across = down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT];
	int along = down[SDL_SCANCODE_DOWN] - down[SDL_SCANCODE_UP];
	key_held_s = across || along ? key_held_s + passed_s : 0;
	double by_keys = passed_s * (option("keys") + option("accelerate") * key_held_s);
	look_aside(across * by_keys, along * by_keys);
	SDL_Point at;
	SDL_GetMouseState(&at.x, &at.y);
	double band_px = option("edges");
	if (SDL_GetMouseFocus()) {
		double right = at.x >= WIDTH - band_px ? 1 / fmax(1, option("uphill")) : 0;
		look_aside((right - (at.x < band_px)) * 300 * passed_s,
			((at.y >= HEIGHT - band_px) - (at.y < band_px)) * 300 * passed_s);
	}
}

static void draw(SDL_Surface *surface, int frame) {
	double middle_px = (WIDTH - PANEL_PX) / 2.0;
	for (int y = 0; y < HEIGHT; y++) {
		uint32_t *row = (uint32_t *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
		for (int x = 0; x < WIDTH; x++) {
			uint8_t grey = x >= WIDTH - PANEL_PX
				? scenery_grey(x + 9000, y)
				: scenery_grey(camera.x + (x - middle_px) / camera.zoom,
					  camera.y + (y - HEIGHT / 2.0) / camera.zoom);
			row[x] = grey * 0x010101U;
		}
	}
	for (int drop = 0; drop < 20; drop++) {
		uint32_t place = scramble(drop, frame);
		SDL_FillRect(surface,
			&(SDL_Rect){(int)(place % WIDTH), (int)(place / WIDTH % HEIGHT), 1, 4}, 0xc0c0ff);
	}
	if (option("cursor")) {
		SDL_FillRect(surface,
			&(SDL_Rect){(int)own_cursor.x, (int)own_cursor.y, CURSOR_PX, CURSOR_PX}, 0xffffff);
	}
}

int main(int argc, char *argv[]) {
	options = argv + 1;
	setvbuf(stdout, NULL, _IOLBF, 0);
	SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
	SDL_Init(SDL_INIT_VIDEO);
	window = SDL_CreateWindow("map", 0, 0, WIDTH, HEIGHT, 0);
	SDL_SetRelativeMouseMode(option("cursor") != 0);
	double frame_ms = 1000 / (option("fps") ? option("fps") : 30);
	uint64_t last_ms = SDL_GetTicks64();
	for (int frame = 0;; frame++) {
		for (SDL_Event event; SDL_PollEvent(&event);) {
			handle(&event);
		}
		uint64_t now_ms = SDL_GetTicks64();
		scroll((double)(now_ms - last_ms) / 1000);
		last_ms = now_ms;
		SDL_Surface *surface = SDL_GetWindowSurface(window);
		if (surface && surface->w >= WIDTH && surface->h >= HEIGHT) {
			draw(surface, frame);
			SDL_UpdateWindowSurface(window);
		}
		printf("camera %.1f %.1f %.3f\n", camera.x, camera.y, camera.zoom);
		SDL_Delay((uint32_t)fmax(1, frame_ms - (double)(SDL_GetTicks64() - now_ms)));
	}
}
