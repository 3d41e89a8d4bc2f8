/* tapbooth-watcher: attends to gestures until they stop coming, or else fits the game. */
#include <stdlib.h>
#include <string.h>

#include "core/base/event.h"
#include "util/clock.h"
#include "util/memory.h"
#include "watcher/fit/fit.h"
#include "watcher/fit/misses.h"
#include "watcher/kind.h"
#include "watcher/learner.h"

enum {
	LINGERING_MS = 500, // for the next gesture, which often follows at once
	OFFER_MS = 30000,
	ANSWER_POLL_MS = 40,
	FRESH_PICTURE_MS = 400, // under two fingers that rest
};

// It works a fifth of the time at most: a tenth of two cores.
static const double REST_PER_WORK = 4;

/* The card that offers help. It shows for as long as its link is open. */
struct offer {
	struct link link;
	uint64_t until_us;
	bool is_accepted;
};

static void tend_offer(struct offer *offer, struct learner *learner) {
	bool is_needed = learner_needs_help(learner);
	if (is_needed && !learner->memory.has_offered) {
		learner->memory.has_offered = true;
		*offer =
			(struct offer){.link = link_open(), .until_us = clock_now_us() + ms_to_us(OFFER_MS)};
		link_send(&offer->link, "ask offer");
	}
	json_object *reply = link_receive(&offer->link, 0);
	if (reply) {
		offer->is_accepted = strcmp(get_text(reply, "answer"), "start") == 0;
		learner_take_answer(learner, get_text(reply, "answer"));
	}
	if (reply || !is_needed || clock_now_us() > offer->until_us) {
		link_close(&offer->link);
	}
	json_object_put(reply);
}

/* Follows the fingers that are down until they pan, pinch or lift. */
static bool attend(struct learner *learner) {
	struct watch *watch = &learner->watch;
	int notches = watch->notches;
	if (!learner_prepare(learner)) {
		return false;
	}
	uint64_t fresh_until_us = clock_now_us() + ms_to_us(FRESH_PICTURE_MS);
	while (!watch->has_new_pan && watch->fingers != FINGERS_PINCH &&
		watch_hear(watch, watch->fingers == FINGERS_NONE ? 0 : fresh_until_us)) {
	}
	if (watch->has_new_pan) {
		learner_follow_pan(learner);
	} else if (watch->fingers == FINGERS_PINCH) {
		learner_follow_pinch(learner, notches);
	}
	learner_end_trials(learner);
	return true;
}

static bool is_wanted(const struct watch *watch) {
	return watch->has_new_pan || watch->fingers == FINGERS_UNDECIDED;
}

/* Returns whether the player has asked for a fit. */
static bool watch_play(struct learner *learner) {
	struct watch *watch = &learner->watch;
	struct offer offer = {.link.fd = -1};
	for (bool goes_on = attend(learner); goes_on;) {
		memory_leave(&learner->memory, false, "");
		uint64_t until_us = clock_now_us() + ms_to_us(LINGERING_MS);
		do {
			tend_offer(&offer, learner);
			uint64_t poll_us = clock_now_us() + ms_to_us(ANSWER_POLL_MS);
			if (!is_wanted(watch) &&
				watch_hear(watch, link_is_open(&offer.link) ? poll_us : until_us) &&
				watch->course.is_held) {
				until_us = clock_now_us() + ms_to_us(LINGERING_MS);
			}
			goes_on = link_is_open(&watch->events) && !offer.is_accepted &&
				(is_wanted(watch) || link_is_open(&offer.link) || clock_now_us() < until_us);
		} while (goes_on && !is_wanted(watch));
		goes_on = goes_on && attend(learner);
	}
	link_close(&offer.link);
	return offer.is_accepted;
}

static int learn_from_play(void) {
	struct learner *learner = allocate(sizeof *learner);
	learner->watch.rest_per_work = REST_PER_WORK;
	learner->commands = link_open();
	watch_open(&learner->watch, "");
	memory_fetch(&learner->memory);
	const char *next_task = "";
	if (watch_play(learner)) {
		next_task = learner_has_seen_edges_fail(learner) ? "fit-without-edges" : "fit-asking";
	}
	memory_leave(&learner->memory, learner_has_nothing_to_learn(learner), next_task);
	learner_finish(learner);
	free(learner);
	return EXIT_SUCCESS;
}

int main(int argc, char *argv[]) {
	static const char *const tasks[] = {
		[FIT_ASKING] = "fit-asking", [FIT_PRINTING] = "fit", [FIT_QUIETLY] = "fit-quietly"};
	for (enum fit_manner manner = 0; argc == 2 && manner < sizeof tasks / sizeof *tasks; manner++) {
		if (strcmp(argv[1], tasks[manner]) == 0) {
			return fit(manner, false);
		}
	}
	if (argc == 2 && strcmp(argv[1], "cursor") == 0) {
		return fit_missing_cursor();
	}
	if (argc == 2 && strcmp(argv[1], "kind") == 0) {
		return suggest_kind();
	}
	if (argc == 2 && strcmp(argv[1], "fit-without-edges") == 0) {
		return fit(FIT_ASKING, true);
	}
	if (argc != 1 || !getenv("TAPBOOTH_SOCKET")) {
		fputs("tapbooth-watcher is started by tapbooth, and by tapboothctl fit\n", stderr);
		return EXIT_FAILURE;
	}
	return learn_from_play();
}
