#include "watcher/watch/recording.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ipc/wire/json.h"
#include "util/memory.h"

enum { NUMBERS_MAX = 11, SIDE_MAX_PX = 4096, LINE_BYTES = 256 };

FILE *recording_open(void) {
	const char *path = getenv("TAPBOOTH_WATCHER_RECORDING");
	FILE *file = path ? fopen(path, "ae") : NULL;
	if (path && !file) {
		fprintf(stderr, "tapbooth-watcher: cannot record in %s: %s\n", path, strerror(errno));
	}
	return file;
}

void recording_add_attempt(FILE *file, const char *name, const struct track *track) {
	const struct view *view = &track->view;
	if (file) {
		fprintf(file, "attempt %g %g %g %g %g %g %d %d %d %g %g %s\n", view->picture_px.x,
			view->picture_px.y, view->picture_px.width, view->picture_px.height, view->at_px.x,
			view->at_px.y, view->seeks_zoom, view->holds_button, view->draws_steadily,
			track->pace.drift_px_per_s.x, track->pace.drift_px_per_s.y, name);
	}
}

void recording_add_sent(FILE *file, struct point sent, struct moment at, bool was_waiting) {
	if (file) {
		fprintf(file, "sent %" PRIu64 " %" PRIu64 " %g %g %d\n", at.time_us, at.frames, sent.x,
			sent.y, was_waiting);
	}
}

void recording_add_picture(FILE *file, const struct image *image, struct moment at, bool is_key) {
	if (file) {
		fprintf(file, "%s %" PRIu64 " %" PRIu64 " %d %d\n", is_key ? "key" : "picture", at.time_us,
			at.frames, image->width, image->height);
		fwrite(image->grey, (size_t)image->width, (size_t)image->height, file);
		fflush(file);
	}
}

/* Replay */

struct replay {
	FILE *file;
	struct track track;
	char name[LINE_BYTES]; // of the attempt that has not been printed yet, or empty
	struct moment began_at;
};

static void put_legs(json_object *list, const struct track *track) {
	static const char *const kinds[] = {
		[MOTION_STILL] = "still", [MOTION_MOVED] = "moved", [MOTION_LOST] = "lost"};
	for (const struct leg *leg = track->legs; leg < track->legs + track->leg_count; leg++) {
		json_object *item = append_object(list);
		put_number(item, "duration_s", leg->duration_s);
		put_point(put(item, "sent", json_object_new_object()), leg->sent.net);
		put_point(put(item, "answered", json_object_new_object()), leg->answered.net);
		put_text(item, "motion", kinds[leg->motion.kind]);
		put_point(put(item, "shift_px", json_object_new_object()), leg->motion.shift_px);
		put_number(item, "scale", exp(leg->motion.growth));
		put_number(item, "turn_rad", leg->motion.turn_rad);
		put_number(item, "near_share", leg->motion.near_share);
		put_number(item, "whole_share", leg->motion.whole_share);
	}
}

static void print_estimate(struct replay *replay) {
	if (!replay->name[0]) {
		return;
	}
	struct estimate estimate = track_estimate(&replay->track);
	json_object *line = json_object_new_object();
	put_text(line, "attempt", replay->name);
	put_count(line, "time_us", replay->began_at.time_us);
	put_point(put(line, "sent", json_object_new_object()), estimate.sent);
	put_point(put(line, "shift_px", json_object_new_object()), estimate.shift_px);
	put_point(put(line, "rate", json_object_new_object()), estimate.rate);
	put_number(line, "scale", exp(estimate.growth));
	put_number(line, "turn_rad", estimate.turn_rad);
	put_number(line, "shift_confidence", estimate.shift_confidence);
	put_number(line, "zoom_confidence", estimate.zoom_confidence);
	put_legs(put(line, "legs", json_object_new_array()), &replay->track);
	puts(json_line(line));
	json_object_put(line);
	replay->name[0] = '\0';
}

static bool replay_picture(struct replay *replay, struct moment at, double width, double height) {
	if (fmin(width, height) < 1 || fmax(width, height) > SIDE_MAX_PX) {
		return false;
	}
	struct image image = image_create((int)width, (int)height);
	if (fread(image.grey, (size_t)image.width, (size_t)image.height, replay->file) !=
		(size_t)image.height) {
		image_free(&image);
		return false;
	}
	track_see(&replay->track, image, at);
	return true;
}

static bool replay_line(struct replay *replay, char *line) {
	char *rest = line + strcspn(line, " ");
	double n[NUMBERS_MAX] = {0};
	int count = 0;
	for (char *end = NULL; count < NUMBERS_MAX; count++, rest = end) {
		n[count] = strtod(rest, &end);
		if (end == rest || !(fabs(n[count]) < 1e18)) {
			break;
		}
	}
	if (strncmp(line, "attempt ", strlen("attempt ")) == 0 && count == NUMBERS_MAX) {
		print_estimate(replay);
		snprintf(replay->name, sizeof replay->name, "%.*s", (int)strcspn(rest, "\n") - 1, rest + 1);
		replay->began_at = replay->track.key_at;
		replay->track.pace.drift_px_per_s = (struct point){n[9], n[10]};
		track_begin(&replay->track,
			(struct view){{n[0], n[1], n[2], n[3]}, {n[4], n[5]}, n[6] != 0, n[7] != 0, n[8] != 0});
		return n[2] > 0 && n[3] > 0;
	}
	struct moment at = {(uint64_t)fmax(0, n[0]), (uint64_t)fmax(0, n[1])};
	if (strncmp(line, "sent ", strlen("sent ")) == 0 && count == 5) {
		track_note_sent(&replay->track, (struct point){n[2], n[3]}, at, n[4] != 0);
		return true;
	}
	if (strncmp(line, "key ", strlen("key ")) == 0) {
		print_estimate(replay);
		track_finish(&replay->track);
	} else if (strncmp(line, "picture ", strlen("picture ")) != 0 || !replay->name[0]) {
		return false;
	}
	return count == 4 && replay_picture(replay, at, n[2], n[3]);
}

int recording_replay(const char *path) {
	FILE *file = fopen(path, "re");
	if (!file) {
		fprintf(stderr, "tapbooth-watcher: %s: %s\n", path, strerror(errno));
		return EXIT_FAILURE;
	}
	struct replay *replay = allocate(sizeof *replay);
	replay->file = file;
	bool is_ok = true;
	int number = 0;
	for (char line[LINE_BYTES]; is_ok && fgets(line, sizeof line, file); number++) {
		is_ok = replay_line(replay, line);
	}
	print_estimate(replay);
	if (!is_ok) {
		fprintf(stderr, "tapbooth-watcher: %s: entry %d is cut short, or is not of a recording\n",
			path, number);
	}
	track_finish(&replay->track);
	free(replay);
	fclose(file);
	return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
