/* What is remembered between runs. Failing to read or write it never stops the game. */
#pragma once

#include <stdbool.h>

bool state_legend_dismissed(void);
void state_dismiss_legend(void);
