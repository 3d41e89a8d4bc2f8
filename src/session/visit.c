#include "session/visit.h"

#include <stddef.h>

enum { SECOND_US = 1000000 };

void visit_note_input(struct visit *visit, uint64_t now_us) {
	visit->count += !visit->has_begun;
	visit->has_begun = true;
	visit->last_input_us = now_us;
}

void visit_note_game(struct visit *visit, bool is_silent, uint64_t now_us) {
	if (!is_silent) {
		visit->hung_since_us = 0;
	} else if (!visit->hung_since_us) {
		visit->hung_since_us = now_us;
		visit->notice_from_us = now_us + ms_to_us(HUNG_NOTICE_MS);
	}
}

void visit_wait(struct visit *visit, uint64_t now_us) {
	visit->notice_from_us = now_us + ms_to_us(HUNG_RESTART_MS);
}

void visit_end(struct visit *visit) {
	*visit = (struct visit){.since_us = visit->since_us, .count = visit->count};
}

static uint64_t after_hang_us(const struct visit *visit, int ms) {
	return visit->hung_since_us ? visit->hung_since_us + ms_to_us(ms) : NEVER;
}

bool visit_game_hangs(const struct visit *visit, uint64_t now_us) {
	return now_us >= after_hang_us(visit, HUNG_NOTICE_MS);
}

bool visit_tells_of_hang(const struct visit *visit, uint64_t now_us) {
	return visit->hung_since_us && now_us >= visit->notice_from_us;
}

static uint64_t countdown_from_us(const struct visit *visit, const struct settings *settings) {
	return settings->kiosk.is_public && visit->has_begun
		? visit->last_input_us + (uint64_t)(settings->kiosk.reset_s * SECOND_US)
		: NEVER;
}

/* A countdown is never longer than the wait before it. */
static uint64_t countdown_end_us(const struct visit *visit, const struct settings *settings) {
	uint64_t from_us = countdown_from_us(visit, settings);
	uint64_t wait_us = from_us - visit->last_input_us;
	return from_us == NEVER ? NEVER : from_us + earlier((uint64_t)COUNTDOWN_S * SECOND_US, wait_us);
}

static uint64_t end_us(const struct visit *visit, const struct settings *settings) {
	return earlier(countdown_end_us(visit, settings),
		settings->kiosk.is_public ? after_hang_us(visit, HUNG_RESTART_MS) : NEVER);
}

int visit_countdown_s(const struct visit *visit, const struct settings *settings, uint64_t now_us) {
	uint64_t left_us = later(countdown_end_us(visit, settings), now_us) - now_us;
	return now_us < countdown_from_us(visit, settings)
		? 0
		: (int)((left_us + SECOND_US - 1) / SECOND_US);
}

bool visit_is_over(const struct visit *visit, const struct settings *settings, uint64_t now_us) {
	return now_us >= end_us(visit, settings);
}

uint64_t visit_deadline(
	const struct visit *visit, const struct settings *settings, uint64_t now_us) {
	int left_s = visit_countdown_s(visit, settings, now_us);
	// A game's silence shows only some time after the last input, and it may end unannounced.
	uint64_t silence_us = ms_to_us(2 * settings->pacing.unresponsive_ms);
	const uint64_t times_us[] = {visit->last_input_us + silence_us,
		visit->hung_since_us ? now_us + SECOND_US : NEVER, countdown_from_us(visit, settings),
		left_s ? countdown_end_us(visit, settings) - (uint64_t)(left_s - 1) * SECOND_US : NEVER};
	uint64_t next_us = end_us(visit, settings);
	for (size_t i = 0; i < sizeof times_us / sizeof *times_us; i++) {
		next_us = earlier(next_us, times_us[i] > now_us ? times_us[i] : NEVER);
	}
	return next_us;
}
