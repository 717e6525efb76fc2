#include "score_list.h"

struct score_list *load_scores(const char *filename)
{
    return NULL;
}

void deal_letters(struct score_list *full_score_list,
                  struct score_list *players_hand)
{
}
