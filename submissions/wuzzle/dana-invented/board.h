#include "shared.h"

#ifndef BOARD_H
#define BOARD_H

struct player;

struct cell {
    struct player *owner;
    int letter;
    int score;
};

struct board {
    struct cell **matrix;
    int width;
    int height;
};

struct board *new_board(int, int);
void display_board(struct board *);
void free_board(struct board *);

#endif
