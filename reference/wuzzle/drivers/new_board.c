/* Fresh memory is usually zero, which would hide an owner that is never set. */
static void driver_soil_the_heap(void)
{
    free(memset(malloc(60000), 0x55, 60000));
}

/* The board need only have room for each cell. */
static void driver_overwrite(struct board *made, int width, int height)
{
    int x, y;
    for (y = 0; y < height; y++) {
        for (x = 0; x < width; x++) {
            memset(driver_cell(made, x, y), 0, sizeof(struct cell));
        }
    }
}

int main(int argc, char **argv)
{
    int width, height, is_shown;
    struct board *made;
    driver_begin(argv);
    width = driver_next();
    height = driver_next();
    is_shown = driver_next();
    driver_soil_the_heap();
    made = DRIVER_NEW_BOARD(width, height);
    if (made == NULL) {
        fprintf(driver_report, "{\"board\": null}");
        return 0;
    }
    if (!is_shown) {
        driver_overwrite(made, width, height);
    }
    fprintf(driver_report, "{\"board\": ");
    driver_report_board(made, width, height, NULL, NULL);
    if (*driver_words != NULL) { /* a second size, for the check of memory */
        width = driver_next();
        height = driver_next();
        driver_overwrite(DRIVER_NEW_BOARD(width, height), width, height);
    }
    fprintf(driver_report, "}");
    return 0;
}
