#include "rules-b.h"

const char *color_strings[] = {
    "\x1b[31m", "\x1b[32m", "\x1b[33m", "\x1b[34m", "\x1b[35m", "\x1b[36m",
    "\x1b[0m"
};

BOOLEAN player_init(struct player *p, const char *name, struct game *g)
{
    strcpy(p->name, name);
    p->color = rand() % COL_RESET;
    p->curgame = g;
    p->score = 0;
    p->hand = malloc(sizeof(struct score_list));
    p->hand->num_scores = 0;
    p->hand->total_count = 0;
    return TRUE;
}

enum move_result player_turn(struct player *p)
{
    char word[LINELEN + EXTRACHARS], place[LINELEN + EXTRACHARS];
    char way[LINELEN + EXTRACHARS];
    struct coord start;
    enum input_result got;
    int i;
    display_board(p->curgame->theboard);
    printf("It is %s's turn. The hand is:\n", p->name);
    for (i = 0; i < p->hand->num_scores; i++) {
        printf("%c x %d\n", p->hand->scores[i].letter, p->hand->scores[i].count);
    }
    while (TRUE) {
        if ((got = get_line("Enter a word", word, LINELEN)) != IR_OK
            || (got = get_line("Enter row,column", place, LINELEN)) != IR_OK
            || (got = get_line("Enter h or v", way, LINELEN)) != IR_OK) {
            return got == IR_EOF ? MOVE_QUIT : MOVE_SKIP;
        }
        if (to_int(strtok(place, ","), &start.y)
            && to_int(strtok(NULL, ","), &start.x)
            && validate_move(p, word, &start, *way == 'h' ? HORIZ : VERT)) {
            deal_letters((struct score_list *)p->curgame->score_list, p->hand);
            return MOVE_SUCCESS;
        }
        fprintf(stderr, "Error: that was not a valid move.\n");
    }
}
