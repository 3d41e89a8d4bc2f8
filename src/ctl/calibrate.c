#include "ctl/calibrate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "core/base/settings.h"
#include "util/text.h"

enum { MARK_COUNT = 5, PATIENCE_S = 120 };

// Fractions of the screen. A finger misses a mark by about 1% of a tablet's width.
static const double NEAR_ENOUGH = 0.02;
static const double FURTHEST_MISS = 0.05;

/* Both are fractions, on the touchscreen's own axes. */
struct sample {
	struct point mark, touch;
};

/* Least squares. The touches may lie on a line, and the matrix is then not finite. */
static void fit_matrix(const struct sample *samples, double matrix[6]) {
	struct sample mean = {0};
	for (int i = 0; i < MARK_COUNT; i++) {
		mean.mark = point_add(mean.mark, point_scale(samples[i].mark, 1.0 / MARK_COUNT));
		mean.touch = point_add(mean.touch, point_scale(samples[i].touch, 1.0 / MARK_COUNT));
	}
	struct point by_x = {0};
	struct point by_y = {0};
	struct point sums[2] = {0}; // for the marks' x and y
	for (int i = 0; i < MARK_COUNT; i++) {
		struct point touch = point_sub(samples[i].touch, mean.touch);
		struct point mark = point_sub(samples[i].mark, mean.mark);
		by_x = point_add(by_x, point_scale(touch, touch.x));
		by_y = point_add(by_y, point_scale(touch, touch.y));
		sums[0] = point_add(sums[0], point_scale(touch, mark.x));
		sums[1] = point_add(sums[1], point_scale(touch, mark.y));
	}
	double determinant = by_x.x * by_y.y - by_x.y * by_y.x;
	for (size_t axis = 0; axis < 2; axis++) {
		double *row = &matrix[3 * axis];
		row[0] = (sums[axis].x * by_y.y - sums[axis].y * by_x.y) / determinant;
		row[1] = (sums[axis].y * by_x.x - sums[axis].x * by_x.y) / determinant;
		row[2] = (axis ? mean.mark.y : mean.mark.x) - row[0] * mean.touch.x - row[1] * mean.touch.y;
	}
}

static bool explains(const double matrix[6], const struct sample *samples, double tolerance) {
	bool is_near = true;
	for (int i = 0; i < MARK_COUNT; i++) {
		is_near &= point_distance(touchscreen_calibrate(samples[i].touch, matrix),
					   samples[i].mark) < tolerance;
	}
	return is_near;
}

/* A touchscreen that is only mirrored or turned gets whole numbers, without the fingers' errors. */
static bool find_matrix(const struct sample *samples, double matrix[6]) {
	fit_matrix(samples, matrix);
	double whole[6];
	for (int i = 0; i < 6; i++) {
		whole[i] = round(matrix[i]) + 0;
	}
	if (explains(whole, samples, NEAR_ENOUGH)) {
		memcpy(matrix, whole, sizeof whole);
	}
	return explains(matrix, samples, FURTHEST_MISS);
}

static struct point read_point(const char **text, const json_object *output) {
	int transform = 0;
	while (
		transform < 7 && strcmp(transform_names[transform], get_text(output, "transform")) != 0) {
		transform++;
	}
	char *end = NULL;
	struct point fraction = {strtod(*text, &end) / get_number(output, "width"), 0};
	fraction.y = strtod(end, &end) / get_number(output, "height");
	*text = end;
	return transform_from_upright(fraction, transform);
}

/* Its own section, else as much of its name as a section's can hold. Empty unless it has touches.
 */
static void name_section(const json_object *device, char name[NAME_MAX_BYTES]) {
	const char *section = get_text(device, "section");
	bool has_touches = strcmp(get_text(device, "kind"), "touch") == 0 ||
		(strcmp(get_text(device, "kind"), "pointer") == 0 && *section);
	const char *text = *section ? section : get_text(device, "name");
	size_t length = 0;
	while (has_touches && text[length] >= ' ' && text[length] <= '~' &&
		!strchr("\"]=#;", text[length])) {
		length++;
	}
	snprintf(name, NAME_MAX_BYTES, "%.*s", (int)length, text);
	trim(name);
}

static enum outcome assign(
	struct session *session, const char *verb, const char *name, const char *matrix) {
	char line[256];
	json_object *reply = NULL;
	snprintf(line, sizeof line, "%s \"device.%s.calibration\" %s", verb, name, matrix);
	enum outcome outcome = session_request(session, line, &reply);
	json_object_put(reply);
	return outcome;
}

/* A wrong matrix can send touches off the screen, where their places are lost. */
static enum outcome try_no_matrices(struct session *session) {
	json_object *status = NULL;
	enum outcome outcome = session_request(session, "status", &status);
	const json_object *devices = json_object_object_get(status, "devices");
	bool has_any = false;
	for (size_t i = 0; !outcome && i < json_object_array_length(devices); i++) {
		const json_object *device = json_object_array_get_idx(devices, i);
		char name[NAME_MAX_BYTES];
		name_section(device, name);
		has_any |= name[0] != '\0';
		if (name[0] && *get_text(device, "section")) {
			outcome = assign(session, "try", name, "1 0 0 0 1 0");
		}
	}
	json_object_put(status);
	return outcome || has_any
		? outcome
		: session_fail(session, "failed", "calibrate: there is no touchscreen");
}

/* `status` lists the device that was touched last first. */
static enum outcome apply(struct session *session, const char *answer, const json_object *status) {
	const json_object *output = json_object_object_get(status, "output");
	struct sample samples[MARK_COUNT];
	for (int i = 0; i < MARK_COUNT; i++) {
		samples[i].mark = read_point(&answer, output);
		samples[i].touch = read_point(&answer, output);
	}
	char name[NAME_MAX_BYTES];
	name_section(json_object_array_get_idx(json_object_object_get(status, "devices"), 0), name);
	double matrix[6];
	if (!name[0] || !find_matrix(samples, matrix)) {
		return session_fail(session, "failed",
			"calibrate: the touches do not fit the marks, so nothing was changed; try again");
	}
	char text[128];
	snprintf(text, sizeof text, "%.4g %.4g %.4g %.4g %.4g %.4g", matrix[0], matrix[1], matrix[2],
		matrix[3], matrix[4], matrix[5]);
	json_object *reply = NULL;
	enum outcome outcome = session_request(session, "try", &reply);
	json_object_put(reply);
	outcome = outcome ? outcome : assign(session, "set", name, text);
	if (!outcome && session->style != STYLE_QUIET) {
		printf("# This is in force until tapbooth ends. To keep it, add it to tapbooth.ini.\n"
			   "[device %s]\ncalibration = %s\n",
			name, text);
	}
	return outcome;
}

enum outcome calibrate(struct session *session) {
	// The marks cover the game, so they must not stay for ever.
	setsockopt(fileno(session->stream), SOL_SOCKET, SO_RCVTIMEO,
		&(struct timeval){.tv_sec = PATIENCE_S}, sizeof(struct timeval));
	json_object *answer = NULL;
	json_object *status = NULL;
	enum outcome outcome = try_no_matrices(session);
	outcome = outcome ? outcome : session_request(session, "ask marks", &answer);
	outcome = outcome ? outcome : session_request(session, "status", &status);
	outcome = outcome ? outcome : apply(session, get_text(answer, "answer"), status);
	json_object_put(answer);
	json_object_put(status);
	return outcome;
}
