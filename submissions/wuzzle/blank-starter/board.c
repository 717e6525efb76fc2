#include "board.h"

struct board *new_board(int width, int height)
{
    return NULL;
}

void free_board(struct board *board)
{
}
