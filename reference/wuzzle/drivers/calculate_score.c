int main(int argc, char **argv)
{
    int number, earlier;
    driver_begin(argv);
    driver_set_up();
    earlier = driver_next();
    while (*driver_words != NULL) {
        int x = driver_next(), entry = 0;
        struct cell *laid = driver_cell(DRIVER_GET_BOARD(driver_game), x, driver_next());
        laid->letter = driver_next();
        laid->owner = &driver_game.players[driver_next()];
        while (driver_deck->scores[entry].letter != laid->letter) {
            entry++;
        }
        DRIVER_KEEP_IN_CELL(*laid, driver_deck->scores[entry]);
    }
    fprintf(driver_report, "{\"scores\": [");
    for (number = 0; number < 2; number++) {
        struct player *mover = &driver_game.players[driver_game.curr_player_num = number];
        int result;
        mover->score = earlier;
        result = DRIVER_TESTED;
        fprintf(driver_report, "%s[%d, %d]", number ? ", " : "", result, (int)mover->score);
    }
    fprintf(driver_report, "]}");
    return 0;
}
