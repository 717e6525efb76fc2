/* Written for mars-grader from the hand-out. It is not the course's own. */

#ifndef SCORE_LIST_H
#define SCORE_LIST_H

#include "shared.h"

#define NUM_SCORES 26

struct score {
    int letter, score, count;
};

/* The first num_scores entries are in use, and total_count is the sum of
 * their counts. A hand is one of these too. */
struct score_list {
    struct score scores[NUM_SCORES];
    int num_scores;
    int total_count;
};

/* Returns NULL if the file is missing or not valid. */
struct score_list *load_scores(const char *filename);
void deal_letters(struct score_list *full_score_list,
                  struct score_list *players_hand);

#endif
