#include "board.h"
#include "player.h"

struct board *new_board(int width, int height)
{
    int row, col;
    struct board *b = malloc(sizeof(struct board));
    b->width = width;
    b->height = height;
    b->matrix = malloc(sizeof(struct cell *) * height);
    for (row = 0; row < height; row++) {
        b->matrix[row] = malloc(sizeof(struct cell) * width);
        for (col = 0; col < width; col++) {
            b->matrix[row][col].owner = NULL;
            b->matrix[row][col].letter = 0;
            b->matrix[row][col].score = 0;
        }
    }
    return b;
}

void display_board(struct board *b)
{
    int row, col;
    printf("   |");
    for (col = 0; col < b->width; col++) {
        printf("%2d |", col + 1);
    }
    for (row = 0; row < b->height; row++) {
        printf("\n%2d |", row + 1);
        for (col = 0; col < b->width; col++) {
            struct cell *c = &b->matrix[row][col];
            printf(" %s%c%s |", c->owner ? color_strings[c->owner->color] : "",
                   c->owner ? c->letter : ' ', color_strings[COL_RESET]);
        }
    }
    printf("\n");
}

void free_board(struct board *b)
{
    int row;
    for (row = 0; row < b->height; row++) {
        free(b->matrix[row]);
    }
    free(b->matrix);
    free(b);
}
