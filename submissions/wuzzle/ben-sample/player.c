#include "io.h"
#include "rules-b.h"

enum { WORD, PLACE, DIRECTION, NUM_QUESTIONS };

BOOLEAN player_init(struct player *theplayer, const char *name,
                    enum color color, struct game *thegame)
{
    strcpy(theplayer->name, name);
    theplayer->color = color;
    theplayer->game = thegame;
    theplayer->score = 0;
    theplayer->hand = calloc(1, sizeof *theplayer->hand);
    return theplayer->hand != NULL;
}

/* Returns how many cells are blank. */
static int show_board(const struct board *board)
{
    int x, y, blanks = 0;
    for (y = 0; y < board->height; y++) {
        for (x = 0; x < board->width; x++) {
            const struct cell *cell = &board->matrix[y][x];
            if (cell->owner == NULL) {
                printf(" .");
                blanks++;
            } else {
                printf(" %s%c%s", color_strings[cell->owner->color],
                       cell->letter, color_strings[COL_RESET]);
            }
        }
        printf("\n");
    }
    return blanks;
}

static BOOLEAN try_move(struct player *theplayer,
                        char answers[][LINE_LENGTH + 2])
{
    const struct board *board = theplayer->game->the_board;
    BOOLEAN is_across = strcmp(answers[DIRECTION], "h") == 0;
    struct coord start;
    if (!parse_number(strtok(answers[PLACE], ","), board->width, &start.x)
        || !parse_number(strtok(NULL, ""), board->height, &start.y)
        || (!is_across && strcmp(answers[DIRECTION], "v") != 0)) {
        return FALSE;
    }
    start.x--;
    start.y--;
    return validate_move(theplayer, answers[WORD], &start,
                         is_across ? HORIZ : VERT);
}

enum move_result player_turn(struct player *theplayer)
{
    const char *const prompts[] = {"Word", "Column,row", "h or v"};
    char answers[NUM_QUESTIONS][LINE_LENGTH + 2];
    int index;
    if (show_board(theplayer->game->the_board) == 0) {
        return MOVE_BOARD_FULL;
    }
    printf("%s, with %d points, holds", theplayer->name, theplayer->score);
    for (index = 0; index < theplayer->hand->num_scores; index++) {
        printf(" %c", theplayer->hand->scores[index].letter);
    }
    printf("\n");
    for (;;) {
        for (index = 0; index < NUM_QUESTIONS; index++) {
            if (!ask(prompts[index], answers[index], LINE_LENGTH)) {
                return MOVE_QUIT;
            }
            if (answers[index][0] == '\0') {
                return MOVE_SKIP;
            }
        }
        if (try_move(theplayer, answers)) {
            deal_letters(theplayer->game->score_list, theplayer->hand);
            printf("Well done. %s's new score is %d.\n", theplayer->name,
                   calculate_score(theplayer));
            return MOVE_SUCCESS;
        }
        fprintf(stderr, "Error: that was not a valid move. "
                        "Please try again.\n");
    }
}
