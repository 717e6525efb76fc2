#include "game.h"

#ifndef RULES_B_H
#define RULES_B_H

struct coord {
    int x, y;
};

enum orientation { HORIZ, VERT };
enum move_result { MOVE_QUIT, MOVE_SKIP, MOVE_SUCCESS, MOVE_BOARD_FULL };

enum move_result player_turn(struct player *);
BOOLEAN validate_move(struct player *, const char *, const struct coord *,
                      enum orientation);
int calculate_score(struct player *);

#endif
