/* Written for mars-grader from the hand-out. It is not the course's own. */

#ifndef PLAYER_H
#define PLAYER_H

#include "score_list.h"

struct game;

struct player {
    char name[NAME_LENGTH + 1];
    enum color color;
    struct score_list *hand;
    struct game *game;
    int score;
};

enum move_result { MOVE_QUIT, MOVE_SKIP, MOVE_SUCCESS, MOVE_BOARD_FULL };

BOOLEAN player_init(struct player *theplayer, const char *name,
                    enum color color, struct game *thegame);
enum move_result player_turn(struct player *theplayer);

#endif
