/* The start of every driver. A driver takes numbers from its arguments, and writes JSON to the file `report`.
 * driving.py puts the student's headers before it, and macros for all that differs between students. */

static char **driver_words;
static FILE *driver_report;

static void driver_begin(char **argv)
{
    driver_words = argv + 1;
    driver_report = fopen("report", "w");
}

static int driver_next(void)
{
    return atoi(*driver_words++);
}
