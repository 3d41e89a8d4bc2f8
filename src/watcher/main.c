/* tapbooth-watcher: attends to gestures until they stop coming, or else does the task it is given.
 */
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/memory.h"
#include "watcher/fit/calibrate.h"
#include "watcher/fit/fit.h"
#include "watcher/kind.h"
#include "watcher/play.h"
#include "watcher/watch/recording.h"

enum {
	LINGERING_MS = 500, // for the next gesture, which often follows at once
	CARD_MS = 30000,
	POLL_MS = 40,
	FRESH_PICTURE_MS = 400, // under two fingers that rest
};

/* It shows for as long as its link is open. */
struct card {
	struct link link;
	const char *question; // NULL while there is none
	uint64_t until_us;
};

/* Returns whether the player has asked for the search to go on with buttons and keys. */
static bool tend_card(struct card *card, struct play *play) {
	const char *question = play_question(play);
	if (question != card->question) {
		link_close(&card->link);
		card->question = question;
		if (question) {
			card->link = link_open();
			card->until_us = clock_now_us() + ms_to_us(CARD_MS);
			link_send(&card->link, "ask %s", question);
		}
	}
	json_object *reply = link_receive(&card->link, 0);
	bool starts_fit = strcmp(get_text(reply, "answer"), "start") == 0;
	if (starts_fit) {
		play->memory.vain_pans = 0;
	} else if (reply || (question && clock_now_us() > card->until_us)) {
		play_take_answer(play, get_text(reply, "answer"));
	}
	json_object_put(reply);
	return starts_fit;
}

/* Follows the fingers that are down, until they lift or their gesture is over. */
static bool attend(struct play *play) {
	struct watch *watch = &play->watch;
	if (!play_prepare(play)) {
		return false;
	}
	uint64_t fresh_until_us = clock_now_us() + ms_to_us(FRESH_PICTURE_MS);
	while (
		!watch->has_new_gesture && link_hear(&watch->link, watch->has_pair ? fresh_until_us : 0)) {
	}
	if (watch->has_new_gesture) {
		play_follow(play);
		memory_leave(&play->memory, "");
	}
	return true;
}

static int watch_play(void) {
	struct play *play = allocate(sizeof *play);
	struct watch *watch = &play->watch;
	watch_open(watch, "");
	memory_fetch(&play->memory);
	struct card card = {.link.fd = -1};
	bool starts_fit = false;
	bool is_wanted = true;
	for (uint64_t until_us = NEVER; link_is_open(&watch->link) && !starts_fit &&
		(is_wanted || card.question || clock_now_us() < until_us);) {
		if (is_wanted && !attend(play)) {
			break;
		}
		if (is_wanted) {
			until_us = clock_now_us() + ms_to_us(LINGERING_MS);
		}
		starts_fit = tend_card(&card, play);
		if (!watch->has_new_gesture && !watch->has_pair) {
			link_hear(&watch->link, clock_now_us() + ms_to_us(POLL_MS));
		}
		is_wanted = watch->has_new_gesture || watch->has_pair;
	}
	link_close(&card.link);
	memory_leave(&play->memory, starts_fit ? "fit-agreed" : "");
	watch_close(watch);
	free(play);
	return EXIT_SUCCESS;
}

int main(int argc, char *argv[]) {
	static const char *const tasks[] = {[FIT_ASKING] = "fit-asking",
		[FIT_AGREED] = "fit-agreed",
		[FIT_PRINTING] = "fit",
		[FIT_QUIETLY] = "fit-quietly"};
	for (enum fit_manner manner = 0; argc == 2 && manner < sizeof tasks / sizeof *tasks; manner++) {
		if (strcmp(argv[1], tasks[manner]) == 0) {
			return fit(manner);
		}
	}
	if (argc == 2 && strcmp(argv[1], "cursor") == 0) {
		return fit_missing_cursor();
	}
	if (argc == 2 && strcmp(argv[1], "kind") == 0) {
		return suggest_kind();
	}
	if (argc == 3 && strcmp(argv[1], "replay") == 0) {
		return recording_replay(argv[2]);
	}
	if (argc != 1 || !getenv("TAPBOOTH_SOCKET")) {
		fputs("tapbooth-watcher is started by tapbooth, and by tapboothctl fit.\n"
			  "By hand: tapbooth-watcher replay RECORDING\n",
			stderr);
		return EXIT_FAILURE;
	}
	return watch_play();
}
