int main(int argc, char **argv)
{
    int turn;
    driver_begin(argv);
    driver_set_up();
    fprintf(driver_report, "{\"moves\": [");
    for (turn = 0; *driver_words != NULL; turn++) {
        struct player *mover = &driver_game.players[driver_game.curr_player_num = turn % 2];
        char word[80] = "";
        struct coord start;
        enum orientation way;
        int is_valid;
        DRIVER_SET_HAND(*mover, driver_hand_of(*driver_words++));
        strcpy(word, *driver_words++);
        start.x = driver_next();
        start.y = driver_next();
        way = driver_next() ? VERT : HORIZ;
#ifdef DRIVER_COUNT_TURNS
        DRIVER_COUNT_TURNS;
#endif
        is_valid = DRIVER_TESTED;
#ifdef DRIVER_APPLY
        if (is_valid) {
            DRIVER_APPLY;
        }
#endif
        mover->score += is_valid != 0; /* some tell the first move by the scores */
        fprintf(driver_report, "%s[%d, ", turn ? ", " : "", is_valid);
        driver_report_board(DRIVER_GET_BOARD(driver_game), driver_width, driver_height,
                            &driver_game.players[0], &driver_game.players[1]);
        fprintf(driver_report, "]");
    }
    fprintf(driver_report, "]}");
    return 0;
}
