static int driver_width, driver_height;

static struct board *driver_new_board(int width, int height)
{
#ifdef DRIVER_NEW_BOARD
    return DRIVER_NEW_BOARD(width, height);
#else
    struct board *made = calloc(1, sizeof *made);
    int x, y;
    made->width = width;
    made->height = height;
    made->matrix = calloc(height, sizeof *made->matrix);
    for (y = 0; y < height; y++) {
        made->matrix[y] = calloc(width, sizeof(struct cell));
        for (x = 0; x < width; x++) {
            made->matrix[y][x].letter = EOF;
        }
    }
    return made;
#endif
}

/* Whatever the student's own set-up does, the board, the deck and the scores are the case's. */
static void driver_set_up(void)
{
    int number;
    driver_width = driver_next();
    driver_height = driver_next();
    driver_deck = driver_read_list();
#ifdef DRIVER_GAME_INIT
    {
        DRIVER_LIST kept = *driver_deck;
        DRIVER_SET_DECK(driver_game, driver_deck);
        DRIVER_GAME_INIT;
        *driver_deck = kept;
    }
#endif
    DRIVER_SET_DECK(driver_game, driver_deck);
    DRIVER_SET_BOARD(driver_game, driver_new_board(driver_width, driver_height));
    for (number = 0; number < 2; number++) {
        struct player *mover = &driver_game.players[number];
        DRIVER_SET_GAME(*mover, &driver_game);
        DRIVER_SET_HAND(*mover, calloc(1, sizeof(DRIVER_LIST)));
        DRIVER_TELL_APART(*mover, number);
        mover->score = 0;
    }
}
