#include "shared.h"

#ifndef SCORE_LIST_H
#define SCORE_LIST_H

#define NUM_SCORES 26
#define HAND_MAX 5

struct score {
    int letter, score, count;
};

struct score_list {
    struct score scores[NUM_SCORES];
    int num_scores;
    int total_count;
};

struct score_list *load_scores(const char *);
struct score *find_letter(struct score_list *, int);
void deal_letters(struct score_list *, struct score_list *);

#endif
