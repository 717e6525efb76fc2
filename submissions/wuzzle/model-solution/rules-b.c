#include "rules-b.h"

static BOOLEAN is_blank(const struct board *board)
{
    int x, y;
    for (y = 0; y < board->height; y++) {
        for (x = 0; x < board->width; x++) {
            if (board->matrix[y][x].owner != NULL) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static BOOLEAN take_letter(struct score_list *hand, int letter)
{
    int index;
    for (index = 0; index < hand->num_scores; index++) {
        if (hand->scores[index].letter == letter) {
            hand->scores[index] = hand->scores[--hand->num_scores];
            hand->total_count--;
            return TRUE;
        }
    }
    return FALSE;
}

BOOLEAN validate_move(struct player *theplayer, const char *word,
                      const struct coord *coords, enum orientation orient)
{
    struct board *board = theplayer->curgame->the_board;
    struct score_list hand = *theplayer->hand; /* kept only if all is well */
    int length = (int)strlen(word), across = orient == HORIZ, down = !across;
    int x = coords->x, y = coords->y, crossed = 0, index;
    if (length == 0 || x < 0 || y < 0
        || x + across * (length - 1) >= board->width
        || y + down * (length - 1) >= board->height) {
        return FALSE;
    }
    for (index = 0; index < length; index++) {
        int laid = board->matrix[y + down * index][x + across * index].letter;
        crossed += laid != EOF;
        if (laid != EOF ? laid != word[index]
                        : !take_letter(&hand, word[index])) {
            return FALSE;
        }
    }
    if (crossed == 0 && !is_blank(board)) {
        return FALSE;
    }
    for (index = 0; index < length; index++, x += across, y += down) {
        board->matrix[y][x].letter = word[index];
        board->matrix[y][x].owner = theplayer;
    }
    *theplayer->hand = hand;
    return TRUE;
}

int calculate_score(struct player *theplayer)
{
    const struct board *board = theplayer->curgame->the_board;
    const struct score *scores = theplayer->curgame->score_list->scores;
    int x, y, total = 0;
    for (y = 0; y < board->height; y++) {
        for (x = 0; x < board->width; x++) {
            if (board->matrix[y][x].owner == theplayer) {
                total += scores[board->matrix[y][x].letter - 'A'].score;
            }
        }
    }
    return theplayer->score = total;
}
