static DRIVER_LIST *driver_read_list(void)
{
    DRIVER_LIST *list = calloc(1, sizeof *list);
    int entry;
    list->num_scores = driver_next();
    for (entry = 0; entry < list->num_scores; entry++) {
        list->scores[entry].letter = driver_next();
        list->scores[entry].score = driver_next();
        list->total_count += list->scores[entry].count = driver_next();
    }
    return list;
}

/* Every entry, since students differ about which of a hand's are in use. */
static void driver_report_list(const DRIVER_LIST *list)
{
    unsigned entry;
    fprintf(driver_report, "{\"num_scores\": %d, \"total_count\": %d, \"scores\": [",
            (int)list->num_scores, (int)list->total_count);
    for (entry = 0; entry < 26; entry++) {
        fprintf(driver_report, "%s[%d, %d, %d]", entry ? ", " : "", (int)list->scores[entry].letter,
                (int)list->scores[entry].score, (int)list->scores[entry].count);
    }
    fprintf(driver_report, "]}");
}
