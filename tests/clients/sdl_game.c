/*
 * sdl-game COST_MS is the usual loop of an SDL 2 game: poll, work, draw with OpenGL, present with
 * vsync. Like the Wayland probe's `paint`, it shows the pointer's place and its frame as colours.
 */
#include <SDL.h>
#include <stdlib.h>

#include "log.h"

static void fill(SDL_Renderer *renderer, SDL_Rect area, uint32_t rgb) {
	SDL_SetRenderDrawColor(renderer, rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255);
	SDL_RenderFillRect(renderer, &area);
}

int main(int argc, char *argv[]) {
	double cost_us = argc > 1 ? strtod(argv[1], NULL) * 1000 : 0;
	SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
	SDL_Init(SDL_INIT_VIDEO);
	SDL_Window *window = SDL_CreateWindow("sdl-game", 0, 0, 0, 0, SDL_WINDOW_FULLSCREEN_DESKTOP);
	SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
	SDL_RendererInfo info;
	if (SDL_GetRendererInfo(renderer, &info) != 0 || SDL_strcmp(info.name, "opengl") != 0) {
		die("no OpenGL: %s", SDL_GetError());
	}
	for (uint32_t frame = 1; !SDL_QuitRequested(); frame++) {
		uint64_t start_us = monotonic_us();
		for (SDL_Event event; SDL_PollEvent(&event);) {
		}
		int x, y, width, height;
		SDL_GetMouseState(&x, &y);
		SDL_GetRendererOutputSize(renderer, &width, &height);
		while ((double)(monotonic_us() - start_us) < cost_us) {
		}
		fill(renderer, (SDL_Rect){0, 0, width, height / 2}, (uint32_t)x << 12 | (uint32_t)y);
		fill(renderer, (SDL_Rect){0, height / 2, width, height / 2}, frame);
		SDL_RenderPresent(renderer);
	}
	SDL_Quit();
	return 0;
}
