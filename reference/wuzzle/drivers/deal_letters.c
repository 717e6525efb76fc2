int main(int argc, char **argv)
{
    DRIVER_LIST *deck, *hand;
    driver_begin(argv);
    deck = driver_read_list();
#ifdef DRIVER_DEAL
    driver_deck = deck;
    hand = driver_hand_of(argv[argc - 1]);
#else
    hand = driver_read_list();
#endif
    DRIVER_TESTED((void *)deck, (void *)hand);
    fprintf(driver_report, "{\"deck\": ");
    driver_report_list(deck);
    fprintf(driver_report, ", \"hand\": ");
    driver_report_list(hand);
    fprintf(driver_report, "}");
    return 0;
}
