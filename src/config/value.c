#include "config/value.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/chord.h"

_Static_assert(sizeof(enum mode) == sizeof(int), "choices are stored through an int");

/* Reads exactly `count` numbers within the setting's range. */
static bool read_numbers(const struct setting *setting, const char *text, const char *separators,
	int count, double *numbers) {
	for (int i = 0; i < count; i++) {
		text += i > 0 ? strspn(text, separators) : 0;
		// The digits are copied out, or strtod would take the size "0x0" for hexadecimal.
		char digits[32] = "";
		size_t length = strspn(text, "+-.0123456789eE");
		memcpy(digits, text, length < sizeof digits ? length : 0);
		char *end = NULL;
		numbers[i] = strtod(digits, &end);
		if (length == 0 || (size_t)(end - digits) != length ||
			!(numbers[i] >= setting->min && numbers[i] <= setting->max)) {
			return false;
		}
		text += length;
	}
	return *text == '\0';
}

static bool fail_numbers(const struct setting *setting, const char *text, const char *shape,
	struct config_error *error) {
	return config_fail(error, "expected %s from %g to %g%s", shape, setting->min, setting->max,
		strchr(text, ',') ? "; write a decimal point, not a comma, and no thousands separator"
						  : "");
}

/* Returns -1 if `text` is none of them. */
static int find_word(const char *const *words, const char *text) {
	for (int i = 0; words[i]; i++) {
		if (strcasecmp(text, words[i]) == 0) {
			return i;
		}
	}
	return -1;
}

static bool fail_choice(
	const char *how_many, const char *const *choices, struct config_error *error) {
	char list[256] = "";
	for (; *choices; choices++) {
		size_t used = strlen(list);
		snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", *choices);
	}
	return config_fail(error, "expected %s %s", how_many, list);
}

static bool parse_set(
	const struct setting *setting, char *text, unsigned *bits, struct config_error *error) {
	*bits = 0;
	while (text) {
		const char *word = strsep(&text, " \t,");
		int bit = find_word(setting->choices, word);
		if (bit >= 0) {
			*bits |= 1U << bit;
		} else if (word[0] && strcasecmp(word, "none") != 0) {
			return fail_choice("none, or any of", setting->choices, error);
		}
	}
	return true;
}

static bool parse_bool(const char *text, bool *value, struct config_error *error) {
	static const char *const yes[] = {"true", "yes", "on", "1", NULL};
	static const char *const no[] = {"false", "no", "off", "0", NULL};
	*value = find_word(yes, text) >= 0;
	return *value || find_word(no, text) >= 0 || config_fail(error, "expected true or false");
}

static bool parse_length(
	const struct setting *setting, char *text, struct length *length, struct config_error *error) {
	char *unit = text + strcspn(text, "%mM");
	length->percent = strcmp(unit, "%") == 0;
	if (length->percent || strcasecmp(unit, "mm") == 0) {
		*unit = '\0';
	}
	return read_numbers(setting, trim(text), "", 1, &length->value) ||
		fail_numbers(setting, text, "a percentage such as 50%, or millimetres", error);
}

/* A number whose default is auto keeps that as 0. */
static bool can_be_auto(const struct setting *setting) {
	return strcmp(setting->preset, "auto") == 0;
}

static bool parse_real(
	const struct setting *setting, const char *text, double *real, struct config_error *error) {
	if (can_be_auto(setting) && strcasecmp(text, "auto") == 0) {
		*real = 0;
		return true;
	}
	return read_numbers(setting, text, "", 1, real) ||
		fail_numbers(setting, text, can_be_auto(setting) ? "auto, or a number" : "a number", error);
}

static bool parse_size(const struct setting *setting, const char *text, struct size *size,
	struct config_error *error) {
	double numbers[2] = {0};
	bool valid = strcasecmp(text, "auto") == 0 || read_numbers(setting, text, " xX", 2, numbers);
	*size = (struct size){.width = numbers[0], .height = numbers[1]};
	return valid || fail_numbers(setting, text, "auto, or WIDTHxHEIGHT with each", error);
}

static bool parse_mode(const struct setting *setting, char *text, struct output_mode *mode,
	struct config_error *error) {
	static const struct setting rate = {.min = 1, .max = 1000};
	*mode = (struct output_mode){0};
	char *at = strchr(text, '@');
	if (at) {
		*at++ = '\0';
		at[strcspn(at, "hH")] = '\0';
		if (!read_numbers(&rate, trim(at), "", 1, &mode->refresh_hz)) {
			return fail_numbers(&rate, at, "a refresh rate after the @,", error);
		}
	}
	struct size size;
	bool valid = parse_size(setting, trim(text), &size, error);
	mode->width_px = valid ? (int)size.width : 0;
	mode->height_px = valid ? (int)size.height : 0;
	return valid;
}

bool is_utf8(const char *text) {
	static locale_t utf8; // kept, because making one reads files
	utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	locale_t previous = uselocale(utf8);
	bool valid = mbstowcs(NULL, text, 0) != (size_t)-1;
	uselocale(previous);
	return valid;
}

char *closing_quote(char *text) {
	text += strspn(text, " \t");
	char *quote = text[0] == '"' ? strchr(text + 1, '"') : NULL;
	if (!quote) {
		return NULL;
	}
	size_t blanks = strspn(quote + 1, " \t");
	char next = quote[1 + blanks];
	return !next || (blanks > 0 && (next == '#' || next == ';')) ? quote : NULL;
}

/* `text` is trimmed. */
static char *unquote(char *text) {
	char *quote = closing_quote(text);
	if (quote) {
		*quote = '\0';
	}
	return quote ? text + 1 : text;
}

char *cut_comment(char *text, char mark) {
	for (char *c = text; *c; c++) {
		if (isblank((unsigned char)c[0]) && c[1] == mark) {
			*c = '\0';
			break;
		}
	}
	return text;
}

char *bare_value(char *text) {
	return closing_quote(text) ? unquote(text) : trim(cut_comment(text, '#'));
}

/* As in a shell, but only at a # that stands alone, so that an argument such as #fff stays. */
static char *cut_command_comment(char *text) {
	char open_quote = '\0';
	for (char *c = text; *c; c++) {
		if (*c == '\\' && c[1] && open_quote != '\'') {
			c++;
		} else if (*c == open_quote) {
			open_quote = '\0';
		} else if (!open_quote && (*c == '"' || *c == '\'')) {
			open_quote = *c;
		} else if (!open_quote && isblank((unsigned char)*c) && strncmp(c + 1, "# ", 2) == 0) {
			*c = '\0';
			break;
		}
	}
	return trim(text);
}

static bool parse_text(
	const struct setting *setting, char *text, char *value, struct config_error *error) {
	char *quote = closing_quote(text);
	if (quote && setting->type == VALUE_COMMAND) {
		quote[1] = '\0'; // the quotes may be the shell's: storage/command.c decides
	} else if (setting->type == VALUE_COMMAND) {
		text = cut_command_comment(text);
	} else {
		text = unquote(text);
	}
	if (strlen(text) >= setting->size) {
		return config_fail(error, "expected at most %zu bytes", setting->size - 1);
	}
	bool ascii = true;
	for (char *c = text; *c; c++) {
		if (iscntrl((unsigned char)*c) || (c[0] == ' ' && c[1] == ';')) {
			return config_fail(error, "expected text with no control character and no \" ;\"");
		}
		ascii = ascii && isascii(*c);
		if (setting->type == VALUE_NAME) {
			*c = (char)tolower((unsigned char)*c);
		}
	}
	stpncpy(value, text, setting->size); // pads with zeros, so that equal texts are equal bytes
	return ascii || is_utf8(text) || config_fail(error, "expected UTF-8 text");
}

bool value_parse(
	const struct setting *setting, const char *text, void *value, struct config_error *error) {
	char buffer[CONFIG_LINE_MAX_BYTES + 1];
	if (!memccpy(buffer, text, '\0', sizeof buffer)) {
		return config_fail(error, "the value is too long");
	}
	char *clean = trim(buffer);
	if (setting->type != VALUE_TEXT && setting->type != VALUE_NAME &&
		setting->type != VALUE_COMMAND) {
		clean = trim(bare_value(clean));
	}
	double numbers[4] = {0};
	switch (setting->type) {
	case VALUE_BOOL:
		return parse_bool(clean, value, error);
	case VALUE_INT:
		if (!read_numbers(setting, clean, "", 1, numbers) || numbers[0] != floor(numbers[0])) {
			return fail_numbers(setting, clean, "a whole number", error);
		}
		*(int *)value = (int)numbers[0];
		return true;
	case VALUE_REAL:
		return parse_real(setting, clean, value, error);
	case VALUE_CHOICE:
		*(int *)value = find_word(setting->choices, clean);
		return *(int *)value >= 0 || fail_choice("one of", setting->choices, error);
	case VALUE_SET:
		return parse_set(setting, clean, value, error);
	case VALUE_TEXT:
	case VALUE_NAME:
	case VALUE_COMMAND:
		return parse_text(setting, clean, value, error);
	case VALUE_LENGTH:
		return parse_length(setting, clean, value, error);
	case VALUE_SIZE:
		return parse_size(setting, clean, value, error);
	case VALUE_MODE:
		return parse_mode(setting, clean, value, error);
	case VALUE_RECT:
		if (!read_numbers(setting, clean, " \t,", 4, numbers) || numbers[2] < 0 || numbers[3] < 0) {
			return fail_numbers(
				setting, clean, "X Y WIDTH HEIGHT with no negative size, each", error);
		}
		*(struct rect *)value = (struct rect){
			.x = numbers[0], .y = numbers[1], .width = numbers[2], .height = numbers[3]};
		return true;
	case VALUE_MATRIX:
		return read_numbers(setting, clean, " \t,", 6, value) ||
			fail_numbers(setting, clean, "six numbers", error);
	case VALUE_ACTION:
	case VALUE_DRAG_ACTION:
	case VALUE_SHORTCUT:
		return action_parse(setting->type, clean, NULL, value, error);
	}
	return false;
}

static void format_numbers(
	char text[VALUE_TEXT_MAX], const char *separator, int count, const double *numbers) {
	int used = 0;
	for (int i = 0; i < count; i++) {
		used += snprintf(text + used, (size_t)(VALUE_TEXT_MAX - used), "%s%.12g",
			i ? separator : "", numbers[i]);
	}
}

static void format_word(char text[VALUE_TEXT_MAX], const char *word) {
	snprintf(text, VALUE_TEXT_MAX, "%s", word);
}

static void format_size(char text[VALUE_TEXT_MAX], struct size size, double refresh_hz) {
	if (size.width == 0 && size.height == 0) {
		format_word(text, "auto");
	} else if (refresh_hz > 0) {
		snprintf(text, VALUE_TEXT_MAX, "%gx%g@%.12g", size.width, size.height, refresh_hz);
	} else {
		format_numbers(text, "x", 2, (const double[]){size.width, size.height});
	}
}

static void format_set(char text[VALUE_TEXT_MAX], const char *const *choices, unsigned bits) {
	format_word(text, "none");
	char *end = text;
	for (unsigned bit = 0; choices[bit]; bit++) {
		if (bits & 1U << bit) {
			end = stpcpy(stpcpy(end, end == text ? "" : " "), choices[bit]);
		}
	}
}

void value_format(const struct setting *setting, const void *value, char text[VALUE_TEXT_MAX]) {
	const struct length *length = value;
	const struct output_mode *mode = value;
	const struct rect *rect = value;
	switch (setting->type) {
	case VALUE_BOOL:
		format_word(text, *(const bool *)value ? "true" : "false");
		break;
	case VALUE_INT:
		snprintf(text, VALUE_TEXT_MAX, "%d", *(const int *)value);
		break;
	case VALUE_REAL:
		if (can_be_auto(setting) && *(const double *)value == 0) {
			format_word(text, "auto");
		} else {
			format_numbers(text, "", 1, value);
		}
		break;
	case VALUE_CHOICE:
		format_word(text, setting->choices[*(const int *)value]);
		break;
	case VALUE_SET:
		format_set(text, setting->choices, *(const unsigned *)value);
		break;
	case VALUE_TEXT:
	case VALUE_NAME:
	case VALUE_COMMAND:
		format_word(text, value);
		break;
	case VALUE_LENGTH:
		snprintf(text, VALUE_TEXT_MAX, "%.12g%s", length->value, length->percent ? "%" : "");
		break;
	case VALUE_SIZE:
		format_size(text, *(const struct size *)value, 0);
		break;
	case VALUE_MODE:
		format_size(text, (struct size){.width = mode->width_px, .height = mode->height_px},
			mode->refresh_hz);
		break;
	case VALUE_RECT:
		format_numbers(text, " ", 4, (const double[]){rect->x, rect->y, rect->width, rect->height});
		break;
	case VALUE_MATRIX:
		format_numbers(text, " ", 6, value);
		break;
	case VALUE_ACTION:
	case VALUE_DRAG_ACTION:
	case VALUE_SHORTCUT:
		format_word(text, ((const struct action *)value)->text);
		break;
	}
}

void value_quote(char text[VALUE_TEXT_MAX]) {
	size_t length = strlen(text);
	if (length > 0 && length + 2 < VALUE_TEXT_MAX &&
		(strchr(" ;", text[0]) || starts_with_no_break_space(text) || text[length - 1] == ' ')) {
		memmove(text + 1, text, length);
		text[0] = '"';
		memcpy(text + 1 + length, "\"", 2);
	}
}
