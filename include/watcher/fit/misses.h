/* "The cursor misses": finds the gain and offset that bring a game's own cursor to the finger. */
#pragma once

/* It looks for the cursor, and asks the player to touch it if it cannot. Returns an exit status. */
int fit_missing_cursor(void);
