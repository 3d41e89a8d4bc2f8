/* The settings that a player is offered, in a player's words. Their values come from the table. */
#pragma once

#include "config/table.h"
#include "panel/base/icon.h"
#include "panel/base/outcome.h"

struct wording {
	const char *value, *label, *detail;
};

enum { OPTIONS_MAX = 24, OFFERS_MAX = 256 };

/* The values that an option offers. The one in force is always among them. */
struct offers {
	int count, current;
	struct offer {
		char value[ACTION_TEXT_MAX], label[TEXT_MAX_BYTES];
		const char *detail; // may be NULL
	} items[OFFERS_MAX];
};

struct player_option {
	const char *key, *label;
	// A choice lists all of its values, worded or not. Any other setting lists just these.
	const struct wording *wordings; // ended by one with no value; may be NULL
	double step;                    // lists a number's whole range, as percentages
	bool needs_desktop;
	bool (*applies)(const struct settings *); // NULL for always
	// For values that only the system knows. Both may be NULL.
	void (*offer)(const struct settings *settings, struct offers *offers);
	void (*take)(struct outcome *outcome, const struct settings *settings, const char *value);
};

struct player_topic {
	const char *name, *label, *detail;
	enum icon icon;
	const struct player_option *options; // ended by one with no key
};

enum { PLAYER_TOPIC_COUNT = 7 };

extern const struct player_topic PLAYER_TOPICS[PLAYER_TOPIC_COUNT];

/* The one that applies now, if several have that key. NULL if none has it. */
const struct player_option *option_of_key(const char *key, const struct settings *settings);
void option_offers(
	const struct player_option *option, const struct settings *settings, struct offers *offers);
/* Adds an offer, as if from the option's table. */
void offers_add(struct offers *offers, const char *value, const char *label);
/* Adds the change that makes it so. */
void option_take(const struct player_option *option, const struct settings *settings,
	const char *value, struct outcome *outcome);
