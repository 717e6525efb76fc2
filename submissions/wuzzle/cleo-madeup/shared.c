#include "shared.h"

const char *const color_strings[] = {
    "\033[31m", "\033[32m", "\033[34m", "\033[35m", "\033[0m"
};
