int main(int argc, char **argv)
{
    struct score_list *loaded;
    BEGIN(argv);
    loaded = load_scores(argv[1]);
    fprintf(driver_report, "{\"list\": ");
    if (loaded == NULL) {
        fprintf(driver_report, "null");
    } else {
        REPORT_LIST(loaded);
    }
    fprintf(driver_report, "}");
    return 0;
}
