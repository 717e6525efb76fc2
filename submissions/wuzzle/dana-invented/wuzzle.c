/* Dana Invented (a made-up student) */

#include "game.h"

int main(int argc, char *argv[])
{
    if (argc != 2) {
        fprintf(stderr, "Give the name of one scores file.\n");
        return EXIT_FAILURE;
    }
    play_game(argv[1]);
    return EXIT_SUCCESS;
}
