/* The settings that a player is offered, in a player's words. Their values come from the table. */
#pragma once

#include "config/table.h"
#include "ui/icon.h"

struct wording {
	const char *value, *label, *detail;
};

struct player_option {
	const char *key, *label;
	// A choice lists all of its values, worded or not. Any other setting lists just these.
	const struct wording *wordings;           // ended by one with no value; may be NULL
	double step;                              // lists a number's whole range, as percentages
	const char *clears;                       // a key that must be emptied with it; may be NULL
	bool (*applies)(const struct settings *); // NULL for always
};

struct player_topic {
	const char *name, *label;
	enum icon icon;
	const struct player_option *options; // ended by one with no key
};

enum { PLAYER_TOPIC_COUNT = 6, OPTIONS_MAX = 8, OFFERS_MAX = 24 };

extern const struct player_topic PLAYER_TOPICS[PLAYER_TOPIC_COUNT];
extern const struct player_option MODE_OPTION;

/* The values that an option offers. The one in force is always among them. */
struct offers {
	int count, current;
	struct offer {
		char value[ACTION_TEXT_MAX], label[ACTION_TEXT_MAX];
		const char *detail; // may be NULL
	} items[OFFERS_MAX];
};

void option_offers(
	const struct player_option *option, const struct settings *settings, struct offers *offers);
