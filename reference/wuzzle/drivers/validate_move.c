/* The word's letters, which all differ, and then others up to five. */
static void driver_fill(struct score_list *hand, const struct score_list *deck, const char *word)
{
    const char *spare = "VWXYZ";
    memset(hand, 0, sizeof *hand);
    for (; hand->num_scores < 5; hand->num_scores++, hand->total_count++) {
        hand->scores[hand->num_scores] = deck->scores[(*word ? *word++ : *spare++) - 'A'];
        hand->scores[hand->num_scores].count = 1;
    }
}

int main(int argc, char **argv)
{
    static struct game played;
    int turn;
    BEGIN(argv);
    SET_UP(played);
    fprintf(driver_report, "{\"moves\": [");
    for (turn = 0; *driver_words != NULL; turn++) {
        struct player *mover = &played.players[played.curr_player_num = turn % 2];
        const char *word = *driver_words++;
        struct coord start;
        int is_valid;
        start.x = NEXT();
        start.y = NEXT();
        driver_fill(mover->hand, played.score_list, word);
        is_valid = validate_move(mover, word, &start, NEXT() ? VERT : HORIZ);
        mover->score += is_valid != 0; /* some tell the first move by the scores */
        fprintf(driver_report, "%s[%d, ", turn ? ", " : "", is_valid);
        REPORT_BOARD(played.the_board, atoi(argv[1]), atoi(argv[2]), &played.players[0], &played.players[1]);
        fprintf(driver_report, "]");
    }
    fprintf(driver_report, "]}");
    return 0;
}
