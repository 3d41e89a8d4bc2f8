/* `health` and `pin`: for whoever looks after a kiosk. */
#pragma once

#include "ctl/ctl.h"

/* Is refused, with the causes, if a visitor could not play. */
enum outcome health(struct session *session);
/* Reads a PIN from standard input and prints the line for the owner's file. It needs no tapbooth.
 */
enum outcome hash_pin(void);
