#include "compositor/shell/watchdog.h"

#include "util/clock.h"
#include "util/process.h"

// A game that drew this recently is alive, and one pinged this recently is left alone.
static const uint64_t SILENCE_US = 250000;
static const int LOOK_INTERVAL_MS = 5; // at /proc, however fast input comes

static bool awaits_pong(const struct watchdog *watchdog, const struct window *window) {
	return watchdog->last_ping_us > picture_last_frame_us(watchdog->picture) &&
		window->kind->owes_pong(window);
}

void watchdog_look(struct watchdog *watchdog, int interval_ms, uint64_t now_us) {
	struct window *window = windows_main(watchdog->windows);
	if (window && now_us - watchdog->last_look_us > ms_to_us(interval_ms)) {
		watchdog->last_look_us = now_us;
		watchdog->owner_is_stopped = process_read(window->kind->pid(window)).is_stopped;
	}
}

void watchdog_probe(struct watchdog *watchdog) {
	if (game_is_paused(watchdog->game)) {
		return;
	}
	struct window *window = windows_main(watchdog->windows);
	uint64_t now_us = clock_now_us();
	uint64_t quiet_since_us =
		later(picture_last_frame_us(watchdog->picture), watchdog->last_ping_us);
	if (window && !awaits_pong(watchdog, window) && now_us - quiet_since_us > SILENCE_US) {
		watchdog->last_ping_us = now_us;
		window->kind->ping(window);
	}
	watchdog_look(watchdog, LOOK_INTERVAL_MS, now_us);
	if (watchdog_is_alarmed(watchdog) != filter_facts(watchdog->filter)->game_unresponsive) {
		platform_note_change(watchdog->windows->platform);
	}
}

bool watchdog_is_alarmed(const struct watchdog *watchdog) {
	const struct window *window = windows_main(watchdog->windows);
	uint64_t limit_us = ms_to_us(filter_settings(watchdog->filter)->pacing.unresponsive_ms);
	// One that we have paused will read all that comes as the screen wakes.
	if (!window || limit_us == 0 || game_is_paused(watchdog->game)) {
		return false;
	}
	return watchdog->game->run.report.is_suspended ||
		(watchdog->owner_is_stopped && process_read(window->kind->pid(window)).is_stopped) ||
		(awaits_pong(watchdog, window) && clock_now_us() - watchdog->last_ping_us > limit_us);
}
