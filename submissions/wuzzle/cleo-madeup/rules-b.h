/* Written for mars-grader from the hand-out. It is not the course's own. */

#ifndef RULES_B_H
#define RULES_B_H

#include "game.h"

/* x is the column and y is the row. Both count from 0. */
struct coord {
    int x, y;
};

enum orientation { HORIZ, VERT };

BOOLEAN validate_move(struct player *theplayer, const char *word,
                      const struct coord *coords, enum orientation orient);
int calculate_score(struct player *theplayer);

#endif
