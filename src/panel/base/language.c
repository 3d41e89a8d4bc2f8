#include "panel/base/language.h"

#include <glib.h>
#include <libintl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/install.h"

static const char DOMAIN[] = "tapbooth";
static const char DIGITS[] = "0123456789";

static void find_catalogues(void) {
	char folder[PATH_MAX];
	install_or_build_path(TAPBOOTH_LOCALE_DIR, "../../po", folder);
	bindtextdomain(DOMAIN, folder);
	bind_textdomain_codeset(DOMAIN, "UTF-8");
	bind_textdomain_codeset("xkeyboard-config", "UTF-8");
}

void language_choose(const char *code) {
	static char *inherited;
	if (!inherited) {
		inherited = g_strjoinv(":", (char **)g_get_language_names());
		find_catalogues();
	}
	const char *wanted = code[0] ? code : inherited;
	setenv("LANGUAGE", wanted, true);
	// A tablet seldom has the language's locale, and glibc ignores LANGUAGE under C and C.UTF-8.
	// It takes the last name here for C.UTF-8, which it always has, and does translate under it.
	g_autofree char *first = g_strndup(wanted, strcspn(wanted, ":"));
	if (!setlocale(LC_MESSAGES, first)) {
		setlocale(LC_MESSAGES, "C_ANY.UTF-8");
	}
	textdomain(DOMAIN); // this also drops the translations that gettext remembers
}

const char *translate(const char *english) {
	return english[0] ? dgettext(DOMAIN, english) : english;
}

const char *language_code(void) {
	// TRANSLATORS: the code of your language.
	return translate(N_("en"));
}

bool language_is_right_to_left(void) {
	// TRANSLATORS: "right-to-left" if your language is written so, in these English words.
	return strcmp(translate(N_("left-to-right")), "right-to-left") == 0;
}

void translate_phrase(const char *english, char *text, size_t size) {
	g_autoptr(GString) pattern = g_string_new("");
	for (const char *rest = english; *rest;) {
		size_t digit_count = strspn(rest, DIGITS);
		g_string_append_c(pattern, digit_count ? '#' : *rest);
		rest += digit_count ? digit_count : 1;
	}
	const char *found = translate(pattern->str);
	if (found == pattern->str || !strpbrk(english, DIGITS)) {
		g_strlcpy(text, translate(english), size);
		return;
	}
	g_autoptr(GString) filled = g_string_new("");
	for (const char *number = english; *found; found++) {
		if (*found == '#') {
			number += strcspn(number, DIGITS);
			g_string_append_len(filled, number, (gssize)strspn(number, DIGITS));
			number += strspn(number, DIGITS);
		} else {
			g_string_append_c(filled, *found);
		}
	}
	g_strlcpy(text, filled->str, size);
}
