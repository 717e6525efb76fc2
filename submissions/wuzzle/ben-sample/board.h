/* Written for mars-grader from the hand-out. It is not the course's own. */

#ifndef BOARD_H
#define BOARD_H

#include "shared.h"

struct player;

/* A blank cell has the owner NULL and the letter EOF. */
struct cell {
    struct player *owner;
    int letter;
};

/* The row comes first: matrix[y][x]. */
struct board {
    struct cell **matrix;
    int width;
    int height;
};

struct board *new_board(int width, int height);
void free_board(struct board *board);

#endif
