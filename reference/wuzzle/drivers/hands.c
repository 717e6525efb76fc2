static struct game driver_game;
static DRIVER_LIST *driver_deck;

/* A hand of these letters, which all differ. */
static DRIVER_LIST *driver_hand_of(const char *letters)
{
    DRIVER_LIST *hand = calloc(1, sizeof *hand);
#ifdef DRIVER_DEAL
    /* The student's own functions make it, from a deck that has nothing else. */
    DRIVER_LIST *few = malloc(sizeof *few);
    struct player *mover = calloc(1, sizeof *mover);
    int entry;
    *few = *driver_deck;
    few->total_count = strlen(letters);
    for (entry = 0; entry < few->num_scores; entry++) {
        few->scores[entry].count = strchr(letters, few->scores[entry].letter) != NULL;
    }
    DRIVER_SET_DECK(driver_game, few);
    DRIVER_SET_GAME(*mover, &driver_game);
    DRIVER_SET_HAND(*mover, hand);
    DRIVER_PLAYER_INIT;
    hand = DRIVER_GET_HAND(*mover) ? DRIVER_GET_HAND(*mover) : hand;
    if (few->total_count > 0) {
        DRIVER_DEAL((void *)few, (void *)hand);
    }
    DRIVER_SET_DECK(driver_game, driver_deck);
#else
    for (; *letters; letters++, hand->num_scores++, hand->total_count++) {
        hand->scores[hand->num_scores] = driver_deck->scores[*letters - 'A'];
        hand->scores[hand->num_scores].count = 1;
    }
#endif
    return hand;
}
