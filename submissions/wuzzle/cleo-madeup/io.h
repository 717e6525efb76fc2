#ifndef IO_H
#define IO_H

#include "shared.h"

#define LINE_LENGTH 80

/* Returns FALSE at Ctrl-D. The line needs room for longest + 2. */
BOOLEAN ask(const char *prompt, char *line, int longest);
/* The whole text must be a number from 0 to highest. */
BOOLEAN parse_number(const char *text, int highest, int *number);

#endif
