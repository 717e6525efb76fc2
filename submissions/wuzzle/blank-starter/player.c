#include "rules-b.h"

BOOLEAN player_init(struct player *theplayer, const char *name,
                    enum color color, struct game *thegame)
{
    return FALSE;
}

enum move_result player_turn(struct player *theplayer)
{
    return MOVE_QUIT;
}
