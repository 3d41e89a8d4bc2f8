/* A game's command and window, taken apart into the things that they name. */
#pragma once

#include <stdint.h>

#include "storage/identity.h"

enum { PARTS_MAX = 64, PART_WORD_MAX_BYTES = 72 };

struct part {
	enum {
		PART_WORD,  // a program, a file or a word that belongs to no option
		PART_FILE,  // an option's value that names a file
		PART_VALUE, // any other option's value: it may be secret, and may change at each start
	} role;
	char word[GAME_NAME_MAX]; // without its folder and without a version number
	char folder[PATH_MAX];    // empty for none, or for one of the system's
	char real_path[PATH_MAX]; // empty if there is no such file
	int statement;            // which of a shell script's commands it is in
	bool counts;              // it helps to tell this game from others
};

struct parts {
	int count;
	int program; // the index of the one that runs the game; those before it are wrappers
	bool runs_in_wine;
	bool is_wrapped; // the command starts with a common wrapper, such as env or nice
	struct part items[PARTS_MAX];
};

/* Flags, numbers, logs and pipes are left out. Free the result. */
struct parts *parts_of(const struct identity *identity);

/* FNV-1a, which must never change: it is in the names of stored files. Start with PARTS_HASH. */
uint32_t part_hash(uint32_t hash, const char *word, const char *folder);
#define PARTS_HASH 2166136261U
