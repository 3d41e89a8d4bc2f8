/*
 * The people, and the figures that they are made from. Those marked as measured are of sixteen
 * people's gestures on an iPad, recorded by the X Lab of the University of British Columbia. Which
 * gesture each recording was is model-labelled.
 */
#include "hands.h"

// Measured, but for each table's first and last row, and the span's 88th percentile.
const struct percentile tap_ms[] = {
	{0, 22}, {1, 27}, {10, 44}, {50, 77}, {90, 161}, {99, 371}, {100, 500}};
const struct percentile slid_to_lift_ms[] = {
	{0, 4}, {10, 20}, {50, 120}, {75, 153}, {90, 196}, {99, 262}, {100, 320}};
const struct percentile pinch_skew_ms[] = {
	{0, 0}, {50, 20}, {90, 54}, {97, 91}, {99, 131}, {100, 188}};
const struct percentile pair_skew_ms[] = {{0, 0}, {50, 15}, {90, 29}, {99, 94}, {100, 120}};
const struct percentile pair_span_mm[] = {
	{0, 15}, {50, 35}, {88, 52}, {90, 57}, {99, 71}, {100, 80}};
const struct percentile pair_travel_mm[] = {{0, 0}, {50, 0}, {90, 2.9}, {99, 5.7}, {100, 7}};
const struct percentile pair_tap_ms[] = {{0, 50}, {50, 152}, {90, 365}, {99, 587}, {100, 700}};

// Fitted, so that with slid_to_lift_ms it adds up to the measured length of a tap that slides.
const struct percentile landing_to_slid_ms[] = {
	{0, 15}, {10, 27}, {50, 55}, {90, 125}, {97, 200}, {99, 330}, {100, 450}};

// Fitted: fifteen of the first and one of the second give the measured travel of all taps, and 35%
// of the second's pass 3 mm.
static const struct percentile steady_travel_mm[] = {{0, 0}, {50, 0}, {88.4, 1}, {96.44, 2},
	{99.19, 3}, {99.79, 4}, {99.967, 5}, {99.989, 6}, {100, 7}};
static const struct percentile sliding_travel_mm[] = {
	{0, 0}, {12, 1}, {35, 2}, {65, 3}, {90.9, 4}, {98.6, 5}, {99.53, 6}, {100, 7}};
// Assumed.
static const struct percentile child_travel_mm[] = {
	{0, 0}, {40, 1}, {68, 2}, {85, 3}, {94, 4}, {98, 5}, {99.3, 6}, {100, 8}};

// The child and the hand that trembles are assumed throughout.
const struct person people[PERSON_COUNT] = {
	[PERSON_STEADY] = {"Steady", steady_travel_mm, .slowness = 1},
	[PERSON_SLIDING] = {"Taps slide", sliding_travel_mm, .slowness = 1},
	[PERSON_CHILD] = {"Child", child_travel_mm, .slowness = 1.3},
	[PERSON_TREMBLING] = {"Trembles", steady_travel_mm, .slowness = 1.2, .tremor_mm = 1.5},
};
