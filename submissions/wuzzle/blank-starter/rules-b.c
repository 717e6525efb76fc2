#include "rules-b.h"

BOOLEAN validate_move(struct player *theplayer, const char *word,
                      const struct coord *coords, enum orientation orient)
{
    return FALSE;
}

int calculate_score(struct player *theplayer)
{
    return 0;
}
