#include "panel/pages/languages.h"

#include <string.h>

#include "panel/base/language.h"

enum { LANGUAGES_MAX = 12 };

static const double WIDEST = 26; // in units

/* Each is in its own words, so that whoever reads no other can find it. */
static const char *own_name(const char *code) {
	static const char *const names[][2] = {{"ar", "العربية"}, {"de", "Deutsch"}, {"en", "English"},
		{"es", "Español"}, {"fr", "Français"}, {"ja", "日本語"}};
	for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
		if (strcmp(names[i][0], code) == 0) {
			return names[i][1];
		}
	}
	return code;
}

/* They point into `text`. */
static int split(
	const struct page_context *context, char text[NAME_MAX_BYTES], const char **codes) {
	int count = 0;
	g_strlcpy(text, context->settings->kiosk.is_public ? context->settings->kiosk.languages : "",
		NAME_MAX_BYTES);
	for (const char *code; count < LANGUAGES_MAX && (code = strtok_r(text, " ,", &text));) {
		codes[count++] = code;
	}
	return count;
}

bool languages_are_offered(const struct page_context *context) {
	char text[NAME_MAX_BYTES];
	const char *codes[LANGUAGES_MAX];
	return split(context, text, codes) > 0;
}

static struct outcome choose(const struct press *press) {
	char text[NAME_MAX_BYTES];
	const char *codes[LANGUAGES_MAX];
	struct outcome outcome = {0};
	if (press->index < split(press->context, text, codes)) {
		outcome_set(&outcome, "overlay.language", codes[press->index]);
	}
	return outcome;
}

void languages_list(struct sheet *sheet, const struct page_context *context, struct rect row_px) {
	char text[NAME_MAX_BYTES];
	const char *codes[LANGUAGES_MAX];
	int count = split(context, text, codes);
	sheet->mirror_px = (struct rect){0}; // or they would change places under the finger
	for (int i = 0; i < count; i++) {
		double width_px = MIN(row_px.width / count, WIDEST * context_unit_px(context));
		double left_px = row_px.x + (row_px.width - count * width_px) / 2;
		sheet_add(sheet,
			(struct widget){.area_px = {left_px + i * width_px, row_px.y, width_px, row_px.height},
				.family = "language",
				.name = codes[i],
				.label = own_name(codes[i]),
				.is_verbatim = true,
				.look = strcmp(codes[i], language_code()) == 0 ? LOOK_LATCHED : LOOK_ABSENT,
				.tapped = choose,
				.index = i});
	}
}
