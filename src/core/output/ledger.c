#include "core/output/ledger.h"

#include <string.h>

int ledger_count(const struct ledger *ledger, uint16_t code) {
	int count = 0;
	for (enum holder holder = 0; holder < HOLDER_COUNT; holder++) {
		count += ledger->holds[code][holder];
	}
	return count;
}

bool ledger_switch(struct ledger *ledger, enum holder holder, uint16_t code, bool pressed) {
	uint16_t *holds = &ledger->holds[code][holder];
	if (*holds == (pressed ? UINT16_MAX : 0)) {
		return false;
	}
	*holds = (uint16_t)(pressed ? *holds + 1 : *holds - 1);
	return ledger_count(ledger, code) == (pressed ? 1 : 0);
}

bool ledger_clear(struct ledger *ledger, uint16_t code) {
	if (ledger_count(ledger, code) == 0) {
		return false;
	}
	memset(ledger->holds[code], 0, sizeof ledger->holds[code]);
	return true;
}
