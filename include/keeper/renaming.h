/*
 * An overlay that an ordinary user mounts cannot rename a folder of its lower layer, and games do
 * that to their saves. A folder that is made anew in the upper layer can be renamed.
 */
#pragma once

/*
 * Makes the folders in the overlay at `home` anew. Their files then take memory, so the smallest
 * folders come first, up to 64 MiB in all.
 */
void renaming_allow(const char *home);
