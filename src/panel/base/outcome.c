#include "panel/base/outcome.h"

#include <glib.h>

struct outcome outcome_going(enum way way, const struct page *page, const char *subject) {
	struct outcome outcome = {.way = way, .page = page};
	g_strlcpy(outcome.subject, subject ? subject : "", sizeof outcome.subject);
	return outcome;
}

void outcome_set(struct outcome *outcome, const char *key, const char *value) {
	int i = outcome->change_count++;
	outcome->changes = g_renew(struct change, outcome->changes, outcome->change_count);
	g_strlcpy(outcome->changes[i].key, key, sizeof outcome->changes[i].key);
	g_strlcpy(outcome->changes[i].value, value, sizeof outcome->changes[i].value);
	outcome->request = REQUEST_CHANGE;
}
