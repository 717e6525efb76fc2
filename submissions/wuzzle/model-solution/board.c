#include "board.h"

struct board *new_board(int width, int height)
{
    int x, y;
    struct board *board = calloc(1, sizeof *board);
    if (board == NULL) {
        return NULL;
    }
    board->width = width;
    board->matrix = malloc(height * sizeof *board->matrix);
    /* The height counts the rows made so far, for free_board. */
    for (y = 0; board->matrix != NULL && y < height; y++, board->height++) {
        board->matrix[y] = malloc(width * sizeof(struct cell));
        if (board->matrix[y] == NULL) {
            break;
        }
        for (x = 0; x < width; x++) {
            board->matrix[y][x].owner = NULL;
            board->matrix[y][x].letter = EOF;
        }
    }
    if (board->height < height) {
        free_board(board);
        return NULL;
    }
    return board;
}

void free_board(struct board *board)
{
    int y;
    if (board == NULL) {
        return;
    }
    for (y = 0; y < board->height; y++) {
        free(board->matrix[y]);
    }
    free(board->matrix);
    free(board);
}
