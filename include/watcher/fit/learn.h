/* The experiments. Each leaves the map about where it found it. */
#pragma once

#include "watcher/fit/lab.h"

/* cursor.c */

void learn_cursor(struct lab *lab, struct finding *finding);

/* edges.c */

/* Widens the band if the map still scrolls at its inner line. It never narrows it. */
void learn_band(struct lab *lab, struct finding *finding);

/* zoom.c */

/* Returns whether the wheel moves the map instead. */
bool learn_zoom_by_wheel(struct lab *lab, struct finding *finding);
void learn_zoom_by_keys(struct lab *lab, struct finding *finding);

/* pan.c */

enum trial { TRIAL_NOTHING_MOVED, TRIAL_MOVED, TRIAL_FOLLOWED };

/* Pans by that means, and refines it, until the map has followed on both axes or plainly will not.
 */
enum trial learn_pan(struct lab *lab, struct means *means);
/* Pans until the map is about where it was in that picture. */
void bring_map_back(struct lab *lab, const struct means *means, const struct image *origin);
