#include "ctl/looking.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ctl/capture.h"
#include "ipc/wire/base64.h"
#include "util/clock.h"
#include "util/text.h"

// A picture rests once it has stood for a short time while the game drew, or else for a long one.
enum { SHORT_REST_MS = 250, REST_FRAMES = 3, LONG_REST_MS = 1000 };
enum { THUMBNAIL_SIDE_PX = 320 };

/* [WORDS] [X Y WIDTH HEIGHT] [MS] */
struct request {
	const char *words;
	struct rect part_px; // empty for all of the screen
	double timeout_ms;
	uint64_t until_us;
};

/* Takes up to `most` numbers off the end. Returns false unless they make a part, a time or both. */
static bool parse(char *arguments, int most, struct request *request) {
	double numbers[5];
	double *first = numbers + most;
	for (arguments = trim(arguments); *arguments && first > numbers; arguments = trim(arguments)) {
		char *word = arguments + strlen(arguments);
		while (word > arguments && !strchr(" \t", word[-1])) {
			word--;
		}
		char *end = NULL;
		double number = strtod(word, &end);
		if (*end) {
			break;
		}
		if (!(number >= 0 && number <= DURATION_MAX_MS)) {
			return false;
		}
		*--first = floor(number);
		*word = '\0';
	}
	long count = numbers + most - first;
	*request = (struct request){
		.words = arguments, .timeout_ms = count % 4 == 1 ? first[count - 1] : WAIT_DEFAULT_MS};
	request->until_us = clock_now_us() + ms_to_us((int)request->timeout_ms);
	if (count >= 4) {
		request->part_px = (struct rect){first[0], first[1], first[2], first[3]};
		return !rect_empty(request->part_px);
	}
	return count == 0 || (count == 1 && most != 4);
}

/* Takes a picture into `session->seen`, and says which part of it is wanted. */
static enum outcome look(
	struct session *session, const struct request *request, struct rect *part_px) {
	json_object *status = NULL;
	enum outcome outcome = session_request(session, "status", &status);
	if (outcome) {
		return outcome;
	}
	const char *failure = NULL;
	shot_free(&session->seen);
	session->seen = capture_screen(get_text(status, "display"), &failure);
	json_object_put(status);
	if (!session->seen.pixels) {
		return session_fail(session, "failed", "no picture: %s", failure);
	}
	struct rect all_px = {0, 0, session->seen.width, session->seen.height};
	*part_px = rect_empty(request->part_px) ? all_px : request->part_px;
	if (!rect_equal(rect_intersection(all_px, *part_px), *part_px)) {
		return session_fail(session, "invalid",
			"the region must lie within the screen's %.0fx%.0f pixels", all_px.width,
			all_px.height);
	}
	return OUTCOME_OK;
}

static struct shot take_seen(struct session *session) {
	struct shot shot = session->seen;
	session->seen = (struct shot){0};
	return shot;
}

enum outcome run_screenshot(struct session *session, char *arguments) {
	struct request request;
	if (!parse(arguments, 4, &request)) {
		return complain("usage: screenshot [FILE] [X Y WIDTH HEIGHT]");
	}
	bool is_standard = !*request.words || strcmp(request.words, "-") == 0;
	if (is_standard && isatty(STDOUT_FILENO)) {
		return complain("screenshot: name a FILE, or redirect standard output");
	}
	struct rect part_px = {0};
	enum outcome outcome = look(session, &request, &part_px);
	if (outcome) {
		return outcome;
	}
	if (is_standard) {
		return shot_write_png(&session->seen, part_px, stdout, "standard output") ? OUTCOME_OK
																				  : OUTCOME_ERROR;
	}
	FILE *file = fopen(request.words, "we");
	if (!file) {
		return complain("%s: %s", request.words, strerror(errno));
	}
	bool is_written = shot_write_png(&session->seen, part_px, file, request.words);
	fclose(file);
	return is_written ? session_report(session, reply_ok()) : OUTCOME_ERROR;
}

/* Whether the game's own picture is more than one plain colour. */
static bool has_drawn(struct session *session, double *frame_count) {
	char line[32];
	snprintf(line, sizeof line, "thumbnail %d", THUMBNAIL_SIDE_PX);
	session_send(session, line);
	json_object *reply = session_receive(session);
	uint8_t grey[THUMBNAIL_SIDE_PX * THUMBNAIL_SIDE_PX] = {0};
	size_t size =
		is_success(reply) ? (size_t)(get_number(reply, "width") * get_number(reply, "height")) : 1;
	base64_decode(get_text(reply, "grey"), grey, size);
	*frame_count = get_number(reply, "game_frames");
	json_object_put(reply);
	return memcmp(grey, grey + 1, size - 1) != 0;
}

enum outcome run_wait_still(struct session *session, char *arguments) {
	struct request request;
	if (!parse(arguments, 5, &request) || *request.words) {
		return complain("usage: wait still [X Y WIDTH HEIGHT] [MS]");
	}
	shot_free(&session->seen);
	struct rect changed_px = {0};
	uint64_t since_us = 0;
	double since_frames = 0;
	for (;; poll(NULL, 0, POLL_MS)) {
		double frames = 0;
		bool is_drawn = has_drawn(session, &frames);
		struct shot before = take_seen(session);
		struct rect part_px = {0};
		enum outcome outcome = look(session, &request, &part_px);
		struct rect difference_px =
			outcome ? changed_px : shot_difference_px(&before, &session->seen, part_px);
		shot_free(&before);
		if (outcome) {
			return outcome;
		}
		uint64_t now_us = clock_now_us();
		if (!is_drawn || !rect_empty(difference_px)) {
			changed_px = difference_px;
			since_us = now_us;
			since_frames = frames;
		}
		if (now_us >= since_us +
				ms_to_us(frames - since_frames >= REST_FRAMES ? SHORT_REST_MS : LONG_REST_MS)) {
			return session_report(session, reply_ok());
		}
		if (now_us >= request.until_us && !is_drawn) {
			return session_fail(session, "timeout",
				"wait: timed out after %g ms: the game has no window, or has drawn only one plain colour",
				request.timeout_ms);
		}
		if (now_us >= request.until_us) {
			return session_fail(session, "timeout",
				"wait: timed out after %g ms: the region %.0f %.0f %.0f %.0f changed %.0f ms ago",
				request.timeout_ms, changed_px.x, changed_px.y, changed_px.width, changed_px.height,
				(double)(now_us - since_us) / 1000);
		}
	}
}

static enum outcome await_difference(
	struct session *session, const struct request *request, const struct shot *before) {
	for (;; poll(NULL, 0, POLL_MS)) {
		struct rect part_px = {0};
		enum outcome outcome = look(session, request, &part_px);
		if (outcome) {
			return outcome;
		}
		if (*request->words &&
			(before->width != session->seen.width || before->height != session->seen.height)) {
			return complain("%s: expected a screenshot of the whole screen", request->words);
		}
		if (!rect_empty(shot_difference_px(before, &session->seen, part_px))) {
			return session_report(session, reply_ok());
		}
		if (clock_now_us() >= request->until_us) {
			return session_fail(session, "timeout",
				"wait: timed out after %g ms: no pixel changed in the region %.0f %.0f %.0f %.0f",
				request->timeout_ms, part_px.x, part_px.y, part_px.width, part_px.height);
		}
	}
}

/* A game may answer a tap before this begins, so it compares with an earlier picture if it can. */
enum outcome run_wait_change(struct session *session, char *arguments) {
	struct request request;
	if (!parse(arguments, 5, &request)) {
		return complain("usage: wait change [FILE] [X Y WIDTH HEIGHT] [MS]");
	}
	struct rect part_px = {0};
	enum outcome outcome =
		*request.words || session->seen.pixels ? OUTCOME_OK : look(session, &request, &part_px);
	if (outcome) {
		return outcome;
	}
	struct shot before = *request.words ? shot_read_png(request.words) : take_seen(session);
	outcome = before.pixels ? await_difference(session, &request, &before) : OUTCOME_ERROR;
	shot_free(&before);
	return outcome;
}

/* Returns the command that taps it, or an empty line if it is not in that reply. */
static void find_control(const json_object *reply, const char *name, char tap[64]) {
	const json_object *controls = json_object_object_get(reply, "controls");
	tap[0] = '\0';
	for (size_t i = 0; i < json_object_array_length(controls); i++) {
		const json_object *control = json_object_array_get_idx(controls, i);
		if (strcmp(get_text(control, "name"), name) == 0) {
			snprintf(tap, 64, "tap %.0f %.0f",
				floor(get_number(control, "x") + get_number(control, "width") / 2),
				floor(get_number(control, "y") + get_number(control, "height") / 2));
		}
	}
}

enum outcome run_press(struct session *session, char *arguments) {
	// A control's name may be a number, so the first word is never the time.
	char *rest = trim(arguments);
	const char *name = strsep(&rest, " \t");
	struct request request;
	if (!*name || !parse(rest ? rest : (char[]){""}, 1, &request) || *request.words) {
		return complain("usage: press NAME [MS]");
	}
	for (;; poll(NULL, 0, POLL_MS)) {
		json_object *reply = NULL;
		enum outcome outcome = session_request(session, "controls", &reply);
		if (outcome) {
			return outcome;
		}
		char tap[64];
		find_control(reply, name, tap);
		json_object_put(reply);
		if (tap[0]) {
			return session_request(session, tap, NULL);
		}
		if (clock_now_us() >= request.until_us) {
			return session_fail(session, "timeout",
				"press: timed out after %g ms: nothing is called \"%.80s\"; `controls` lists the names",
				request.timeout_ms, name);
		}
	}
}
