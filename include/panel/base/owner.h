/* What the public kiosk's owner needs of the machine. */
#pragma once

#include <stdbool.h>

enum pin_verdict { PIN_RIGHT, PIN_WRONG, PIN_TOO_SOON, PIN_UNCOUNTED };

/* Wrong tries are counted in a file, so that neither a restart nor a reboot ends the wait. */
enum pin_verdict pin_try(const char *pin, const char *hash);
/* How long until the next try counts. */
int pin_wait_s(void);

/* Asks logind to switch the machine off. Returns false, and logs why, if it will not. */
bool shut_down(void);
