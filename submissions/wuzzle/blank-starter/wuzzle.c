#include "game.h"

int main(int argc, char *argv[])
{
    return EXIT_SUCCESS;
}
