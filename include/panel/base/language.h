/* The language of our own words. They are English in the source, and po/ has the rest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Marks English words for translators. A widget's texts are translated when it is listed. */
#define N_(english) english

/* `code` is as in "de" or "pt_BR". If it is empty, the environment decides. */
void language_choose(const char *code);
/* Of the translation in use: "en" if there is none. */
const char *language_code(void);
bool language_is_right_to_left(void);

/* Returns `english` itself if it has no translation. */
const char *translate(const char *english);
/* Also finds a phrase whose numbers are written as # in the catalogue, and fills them in. */
void translate_phrase(const char *english, char *text, size_t size);
