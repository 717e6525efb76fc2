/* The start of every driver. A driver takes numbers from its arguments, and writes JSON to the file `report`.
 * Each uses only the fields that it needs, so that as many students' headers as possible will do. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board.h"
#include "game.h"
#include "player.h"
#include "rules-b.h"
#include "score_list.h"

static char **driver_words;
static FILE *driver_report;

#define BEGIN(argv) (driver_words = (argv) + 1, driver_report = fopen("report", "w"))
#define NEXT() atoi(*driver_words++)

#define READ_LIST(list) do { \
    int entry_; \
    (list)->num_scores = NEXT(); \
    for (entry_ = 0; entry_ < (list)->num_scores; entry_++) { \
        (list)->scores[entry_].letter = NEXT(); \
        (list)->scores[entry_].score = NEXT(); \
        (list)->total_count += (list)->scores[entry_].count = NEXT(); \
    } \
} while (0)

#define REPORT_LIST(list) do { \
    int entry_; \
    fprintf(driver_report, "{\"num_scores\": %d, \"total_count\": %d, \"scores\": [", \
            (int)(list)->num_scores, (int)(list)->total_count); \
    for (entry_ = 0; entry_ < (int)(list)->num_scores && entry_ < 26; entry_++) { \
        fprintf(driver_report, "%s[%d, %d, %d]", entry_ ? ", " : "", (int)(list)->scores[entry_].letter, \
                (int)(list)->scores[entry_].score, (int)(list)->scores[entry_].count); \
    } \
    fprintf(driver_report, "]}"); \
} while (0)

/* Only the cells that are not blank. An owner is 0 or 1, -1 for NULL, and 2 for anything else. */
#define REPORT_BOARD(grid, columns, rows, one, other) do { \
    int x_, y_, shown_ = 0; \
    fprintf(driver_report, "{\"width\": %d, \"height\": %d, \"cells\": [", (int)(grid)->width, (int)(grid)->height); \
    for (y_ = 0; y_ < (rows); y_++) { \
        for (x_ = 0; x_ < (columns); x_++) { \
            const void *owner_ = (grid)->matrix[y_][x_].owner; \
            if (owner_ != NULL || (grid)->matrix[y_][x_].letter != EOF) { \
                fprintf(driver_report, "%s[%d, %d, %d, %d]", shown_++ ? ", " : "", x_, y_, \
                        (int)(grid)->matrix[y_][x_].letter, \
                        owner_ == NULL ? -1 : owner_ == (one) ? 0 : owner_ == (other) ? 1 : 2); \
            } \
        } \
    } \
    fprintf(driver_report, "]}"); \
} while (0)

/* A game that owes nothing to the student's other functions. */
#define SET_UP(thegame) do { \
    int x_, y_; \
    (thegame).the_board = calloc(1, sizeof *(thegame).the_board); \
    (thegame).the_board->width = NEXT(); \
    (thegame).the_board->height = NEXT(); \
    (thegame).the_board->matrix = calloc((thegame).the_board->height, sizeof *(thegame).the_board->matrix); \
    for (y_ = 0; y_ < (thegame).the_board->height; y_++) { \
        (thegame).the_board->matrix[y_] = calloc((thegame).the_board->width, sizeof(struct cell)); \
        for (x_ = 0; x_ < (thegame).the_board->width; x_++) { \
            (thegame).the_board->matrix[y_][x_].letter = EOF; \
        } \
    } \
    (thegame).score_list = calloc(1, sizeof *(thegame).score_list); \
    READ_LIST((thegame).score_list); \
    for (x_ = 0; x_ < 2; x_++) { \
        (thegame).players[x_].curgame = &(thegame); \
        (thegame).players[x_].hand = calloc(1, sizeof *(thegame).players[x_].hand); \
    } \
} while (0)

