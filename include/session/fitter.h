/* Starts `tapboothctl fit`, which then does all by the socket. */
#pragma once

/* Returns 0, or an errno if it cannot be run. */
int fitter_start(void);
