/* Notices a game that has stopped reading, so that clicks do not pile up for it. */
#include "compositor/shell/window.h"
#include "session/game.h"

// A game that drew this recently is alive, and one pinged this recently is left alone.
static const uint64_t SILENCE_US = 250000;

static bool awaits_pong(const struct server *server, const struct window *window) {
	return server->last_ping_us > server->last_frame_us && window->kind->owes_pong(window);
}

void watchdog_probe(struct server *server) {
	struct window *window = windows_main(server);
	uint64_t now_us = clock_now_us();
	if (window && !awaits_pong(server, window) &&
		now_us - later(server->last_frame_us, server->last_ping_us) > SILENCE_US) {
		server->last_ping_us = now_us;
		window->kind->ping(window);
	}
}

bool watchdog_is_alarmed(const struct server *server) {
	const struct window *window = windows_main(server);
	uint64_t limit_us = ms_to_us(server_settings(server)->pacing.unresponsive_ms);
	if (!window || limit_us == 0) {
		return false;
	}
	return server->game->suspended ||
		(awaits_pong(server, window) && clock_now_us() - server->last_ping_us > limit_us);
}
