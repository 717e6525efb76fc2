int main(int argc, char **argv)
{
    int width, height;
    struct board *made;
    BEGIN(argv);
    width = NEXT();
    height = NEXT();
    made = new_board(width, height);
    fprintf(driver_report, "{\"board\": ");
    if (made == NULL) {
        fprintf(driver_report, "null");
    } else {
        REPORT_BOARD(made, width, height, NULL, NULL);
    }
    fprintf(driver_report, "}");
    return 0;
}
