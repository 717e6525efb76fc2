/* Cleo Madeup (a made-up student) */

#include "game.h"

int main(int argc, char *argv[])
{
    if (argc != 2) {
        fprintf(stderr, "Usage: wuzzle SCORES_FILE\n");
        return EXIT_FAILURE;
    }
    return play_game(argv[1]) ? EXIT_SUCCESS : EXIT_FAILURE;
}
