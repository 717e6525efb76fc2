/* Written for mars-grader from the hand-out. It is not the course's own. */

#ifndef GAME_H
#define GAME_H

#include "board.h"
#include "player.h"

struct game {
    struct player players[NUM_PLAYERS];
    int curr_player_num;
    struct board *the_board;
    struct score_list *score_list;
};

BOOLEAN init_game(struct game *thegame, const char *scoresfile);
BOOLEAN play_game(const char *scoresfile);

#endif
