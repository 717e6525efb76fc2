#include "score_list.h"

#ifndef PLAYER_H
#define PLAYER_H

#define NAMELEN 40

enum color {
    COL_RED, COL_GREEN, COL_YELLOW, COL_BLUE, COL_MAGENTA, COL_CYAN, COL_RESET
};

extern const char *color_strings[];

struct game;

struct player {
    char name[NAMELEN + EXTRACHARS];
    enum color color;
    struct score_list *hand;
    struct game *curgame;
    int score;
};

BOOLEAN player_init(struct player *, const char *, struct game *);

#endif
