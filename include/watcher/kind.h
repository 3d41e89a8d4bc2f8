/* Leads the player of an unknown game to the choice of its kind. Both return an exit status. */
#pragma once

/* Offers some kinds, if no cursor follows the drag that is under way. It sends the game nothing. */
int suggest_kind(void);
/* Says once for each game that its kind can be chosen. */
int hint_at_kind(void);
