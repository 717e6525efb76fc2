int main(int argc, char **argv)
{
    struct score_list *deck = calloc(1, sizeof *deck), *hand = calloc(1, sizeof *hand);
    BEGIN(argv);
    READ_LIST(deck);
    READ_LIST(hand);
    deal_letters(deck, hand);
    fprintf(driver_report, "{\"deck\": ");
    REPORT_LIST(deck);
    fprintf(driver_report, ", \"hand\": ");
    REPORT_LIST(hand);
    fprintf(driver_report, ", \"last_count\": %d}", (int)hand->scores[25].count);
    return 0;
}
