#include "io.h"

BOOLEAN ask(const char *prompt, char *line, int longest)
{
    for (;;) {
        int character;
        printf("%s: ", prompt);
        if (fgets(line, longest + 2, stdin) == NULL) {
            return FALSE;
        }
        if (strchr(line, '\n') != NULL) {
            *strchr(line, '\n') = '\0';
            return TRUE;
        }
        do {
            character = getchar();
        } while (character != '\n' && character != EOF);
        fprintf(stderr, "Error: type at most %d characters.\n", longest);
    }
}

BOOLEAN parse_number(const char *text, int highest, int *number)
{
    char *end = NULL;
    long value = text == NULL ? -1 : strtol(text, &end, 10);
    if (value < 0 || value > highest || end == text || *end != '\0') {
        return FALSE;
    }
    *number = (int)value;
    return TRUE;
}
