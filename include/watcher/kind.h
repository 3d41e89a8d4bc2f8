/* Leads the player of an unknown game to the choice of its kind. */
#pragma once

/*
 * Offers some kinds, if no cursor follows the drag that is under way. It sends the game nothing,
 * and returns an exit status.
 */
int suggest_kind(void);
