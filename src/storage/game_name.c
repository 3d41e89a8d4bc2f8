#include "storage/game_name.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "storage/command_parts.h"

enum { WORDS_START_MAX_BYTES = NAME_MAX - PART_WORD_MAX_BYTES - sizeof "+.ini.XXXXXX" };

void game_name_append(char words[GAME_NAME_MAX], const char *word) {
	char *end = words + strnlen(words, WORDS_START_MAX_BYTES);
	*end++ = '+';
	for (int i = 0; word[i] && i < PART_WORD_MAX_BYTES; i++) {
		unsigned char byte = (unsigned char)word[i];
		*end++ = (char)(byte == '/' || iscntrl(byte) ? '_' : tolower(byte));
	}
	*end = '\0';
}

/* Stores */

/* Steam gives 0, or a number past INT_MAX, to a shortcut. That may be a launcher of many games. */
static bool is_steam_id(const char *text) {
	char *end = NULL;
	long long id = text ? strtoll(text, &end, 10) : 0;
	return id > 0 && id <= INT_MAX && !*end;
}

static const char *steam_id(const char *const *argv) {
	for (int i = 1; argv[i]; i++) {
		if (strcmp(argv[i - 1], "SteamLaunch") == 0 && strstr(argv[i], "AppId=") == argv[i]) {
			return argv[i] + strlen("AppId=");
		}
	}
	return getenv("SteamAppId");
}

/* Heroic comes first, since Steam may have started it. */
static bool name_by_store(const char *const *argv, struct game_name *name) {
	const char *id = getenv("HEROIC_APP_NAME");
	if (id && id[0]) {
		*name = (struct game_name){.words = "heroic"};
	} else if (is_steam_id(id = steam_id(argv))) {
		*name = (struct game_name){.words = "steam"};
	} else {
		return false;
	}
	snprintf(name->hash, sizeof name->hash, "%08x", part_hash(PARTS_HASH, name->words, id));
	game_name_append(name->words, id);
	name->is_unique = name->is_stores = true;
	return true;
}

/* Commands */

static struct game_name name_by_parts(const struct parts *parts) {
	const struct part *program = &parts->items[parts->program];
	// Which build of Wine or Proton runs a game changes from week to week.
	const char *word = parts->runs_in_wine ? "wine" : program->word;
	const char *folder = parts->runs_in_wine ? "" : program->folder;
	struct game_name name = {.is_unique = !folder[0] && strlen(word) <= PART_WORD_MAX_BYTES};
	snprintf(name.words, sizeof name.words, "%.*s", PART_WORD_MAX_BYTES, word);
	uint32_t hash = part_hash(PARTS_HASH, word, folder);
	for (const struct part *part = parts->items; part < parts->items + parts->count; part++) {
		if (part == program || !part->counts) {
			continue;
		}
		bool fits = strlen(name.words) + strlen(part->word) < WORDS_START_MAX_BYTES;
		if (fits) {
			game_name_append(name.words, part->word);
		}
		name.is_unique &= fits && !part->folder[0] && strlen(part->word) <= PART_WORD_MAX_BYTES;
		hash = part_hash(hash, part->word, part->folder);
	}
	snprintf(name.hash, sizeof name.hash, "%08x", hash);
	return name;
}

int game_names(const struct identity *identity, struct game_name names[GAME_NAMES_MAX]) {
	struct parts *parts = parts_of(identity);
	int count = name_by_store(identity->argv, &names[0]);
	names[count++] = name_by_parts(parts);
	for (int i = parts->count - 1; i >= 0 && count < GAME_NAMES_MAX; i--) {
		if (parts->items[i].counts && parts->items[i].role == PART_FILE) {
			parts->items[i].counts = false;
			names[count++] = name_by_parts(parts);
		}
	}
	free(parts);
	return count;
}

struct game_name game_name(const struct identity *identity) {
	struct game_name names[GAME_NAMES_MAX];
	game_names(identity, names);
	return names[0];
}
