/* Written for mars-grader from the hand-out. It is not the course's own. */

#ifndef SHARED_H
#define SHARED_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NUM_PLAYERS 2
#define NAME_LENGTH 20
#define HAND_SIZE 5
#define MIN_BOARD_SIZE 5

typedef enum { FALSE, TRUE } BOOLEAN;

enum color { COL_RED, COL_GREEN, COL_BLUE, COL_MAGENTA, COL_RESET };

extern const char *const color_strings[];

#endif
