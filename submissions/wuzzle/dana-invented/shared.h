#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef SHARED_H
#define SHARED_H

#define LINELEN 80
#define EXTRACHARS 2

typedef enum { FALSE, TRUE } BOOLEAN;
enum input_result { IR_OK, IR_EMPTY, IR_EOF };

void clear_buffer(void);
enum input_result get_line(const char *prompt, char *line, int longest);
BOOLEAN to_int(const char *text, int *number);

#endif
