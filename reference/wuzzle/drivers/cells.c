static struct cell *driver_cell(const struct board *grid, int x, int y)
{
#ifdef DRIVER_COLUMN_FIRST
    return &grid->matrix[x][y];
#else
    return &grid->matrix[y][x];
#endif
}

/* An owner is 0 or 1, -1 for NULL, and 2 for anything else. */
static void driver_report_board(const struct board *grid, int columns, int rows, void *one, void *other)
{
    int x, y;
    fprintf(driver_report, "{\"width\": %d, \"height\": %d, \"cells\": [", (int)grid->width, (int)grid->height);
    for (y = 0; y < rows; y++) {
        for (x = 0; x < columns; x++) {
            const struct cell *found = driver_cell(grid, x, y);
            const void *holder = found->owner;
            fprintf(driver_report, "%s[%d, %d, %d, %d]", x || y ? ", " : "", x, y, (int)found->letter,
                    holder == NULL ? -1 : holder == one ? 0 : holder == other ? 1 : 2);
        }
    }
    fprintf(driver_report, "]}");
}
