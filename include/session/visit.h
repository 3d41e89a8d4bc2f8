/* What a kiosk does by itself: about a game that hangs, and in public about a visitor who has left.
 */
#pragma once

#include "core/base/event.h"
#include "core/base/settings.h"

enum { HUNG_NOTICE_MS = 10000, HUNG_RESTART_MS = 30000, COUNTDOWN_S = 10 };

struct visit {
	uint64_t since_us; // the start of tapbooth
	int count;
	bool has_begun; // something has been touched since the last visit ended
	bool owner_is_in;
	uint64_t last_input_us;
	uint64_t hung_since_us;  // 0 while the game answers
	uint64_t notice_from_us; // of a hung game; Wait puts it off
};

void visit_note_input(struct visit *visit, uint64_t now_us);
void visit_note_game(struct visit *visit, bool is_silent, uint64_t now_us);
/* The player would rather wait for the hung game. */
void visit_wait(struct visit *visit, uint64_t now_us);
void visit_end(struct visit *visit);

bool visit_game_hangs(const struct visit *visit, uint64_t now_us);
bool visit_tells_of_hang(const struct visit *visit, uint64_t now_us);
/* The seconds that a visitor has left to answer, or 0 while nobody is asked. */
int visit_countdown_s(const struct visit *visit, const struct settings *settings, uint64_t now_us);
/* Whether it is time to start afresh. */
bool visit_is_over(const struct visit *visit, const struct settings *settings, uint64_t now_us);
/* When any of these next changes, or the game should be looked at; NEVER if the kiosk may sleep. */
uint64_t visit_deadline(
	const struct visit *visit, const struct settings *settings, uint64_t now_us);
