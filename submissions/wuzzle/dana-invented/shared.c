#include "shared.h"

void clear_buffer(void)
{
    int ch;
    while ((ch = getc(stdin)) != '\n' && ch != EOF) {
    }
    clearerr(stdin);
}

enum input_result get_line(const char *prompt, char *line, int longest)
{
    while (TRUE) {
        printf("%s\n> ", prompt);
        if (fgets(line, longest + EXTRACHARS, stdin) == NULL) {
            return IR_EOF;
        }
        if (line[strlen(line) - 1] == '\n') {
            line[strlen(line) - 1] = '\0';
            return *line ? IR_OK : IR_EMPTY;
        }
        clear_buffer();
        fprintf(stderr, "That is too long.\n");
    }
}

BOOLEAN to_int(const char *text, int *number)
{
    char *end;
    if (text == NULL) {
        return FALSE;
    }
    *number = (int)strtol(text, &end, 10);
    return end != text && *end == '\0';
}
