#include "rules-b.h"

BOOLEAN init_game(struct game *thegame, const char *scoresfile)
{
    return FALSE;
}

BOOLEAN play_game(const char *scoresfile)
{
    return FALSE;
}
