int main(int argc, char **argv)
{
    const DRIVER_LIST *loaded;
    driver_begin(argv);
    loaded = (void *)DRIVER_LOAD(argv[1]);
    fprintf(driver_report, "{\"list\": ");
    if (loaded == NULL) {
        fprintf(driver_report, "null");
    } else if (argc > 2) { /* the list from a bad file may be only partly set */
        fprintf(driver_report, "{\"num_scores\": %d}", (int)loaded->num_scores);
    } else {
        driver_report_list(loaded);
    }
    fprintf(driver_report, "}");
    return 0;
}
