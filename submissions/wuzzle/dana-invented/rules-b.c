#include "rules-b.h"

static struct cell *cell_at(struct board *b, const struct coord *start,
                            enum orientation orient, int offset)
{
    int row = start->y - 1 + (orient == VERT ? offset : 0);
    int col = start->x - 1 + (orient == HORIZ ? offset : 0);
    if (row < 0 || col < 0 || row >= b->height || col >= b->width) {
        return NULL;
    }
    return &b->matrix[row][col];
}

static void apply_move(struct player *p, const char *word,
                       const struct coord *coords, enum orientation orient)
{
    struct score_list *deck = (struct score_list *)p->curgame->score_list;
    int i;
    for (i = 0; word[i]; i++) {
        struct cell *c = cell_at(p->curgame->theboard, coords, orient, i);
        c->letter = toupper(word[i]);
        c->score = find_letter(deck, c->letter)->score;
        c->owner = p;
    }
}

BOOLEAN validate_move(struct player *p, const char *word,
                      const struct coord *coords, enum orientation orient)
{
    struct score_list left = *p->hand;
    BOOLEAN joins = p->curgame->first_move;
    int i;
    for (i = 0; word[i]; i++) {
        struct cell *c = cell_at(p->curgame->theboard, coords, orient, i);
        struct score *held = find_letter(&left, toupper(word[i]));
        if (c == NULL) {
            return FALSE;
        } else if (c->letter != 0) {
            if (c->letter != toupper(word[i])) {
                return FALSE;
            }
            joins = TRUE;
        } else if (held == NULL || held->count-- == 0) {
            return FALSE;
        } else {
            left.total_count--;
        }
    }
    if (joins) {
        apply_move(p, word, coords, orient);
        *p->hand = left;
    }
    return joins;
}

int calculate_score(struct player *p)
{
    struct board *b = p->curgame->theboard;
    int row, col;
    p->score = 0;
    for (row = 0; row < b->height; row++) {
        for (col = 0; col < b->width; col++) {
            if (b->matrix[row][col].owner == p) {
                p->score += b->matrix[row][col].score;
            }
        }
    }
    return p->score;
}
