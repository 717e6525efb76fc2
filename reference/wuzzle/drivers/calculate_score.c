int main(int argc, char **argv)
{
    static struct game played;
    int number;
    BEGIN(argv);
    SET_UP(played);
    while (*driver_words != NULL) {
        int x = NEXT();
        struct cell *laid = &played.the_board->matrix[NEXT()][x];
        laid->letter = NEXT();
        laid->owner = &played.players[NEXT()];
    }
    fprintf(driver_report, "{\"scores\": [");
    for (number = 0; number < 2; number++) {
        int returned;
        played.curr_player_num = number;
        played.players[number].score = 99; /* an earlier score, which must not be added to */
        returned = calculate_score(&played.players[number]);
        fprintf(driver_report, "%s[%d, %d]", number ? ", " : "", returned, (int)played.players[number].score);
    }
    fprintf(driver_report, "]}");
    return 0;
}
