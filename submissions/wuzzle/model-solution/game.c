#include <time.h>

#include "io.h"
#include "rules-b.h"

#define MAX_BOARD_SIZE 1000

static BOOLEAN ask_size(const char *prompt, int *size)
{
    char line[LINE_LENGTH + 2];
    while (ask(prompt, line, LINE_LENGTH)) {
        if (parse_number(line, MAX_BOARD_SIZE, size)
            && *size >= MIN_BOARD_SIZE) {
            return TRUE;
        }
        fprintf(stderr, "Error: give a number from %d to %d.\n",
                MIN_BOARD_SIZE, MAX_BOARD_SIZE);
    }
    return FALSE;
}

BOOLEAN init_game(struct game *thegame, const char *scoresfile)
{
    char name[NAME_LENGTH + 2];
    int index, width, height, color;
    memset(thegame, 0, sizeof *thegame);
    srand((unsigned)time(NULL));
    if ((thegame->score_list = load_scores(scoresfile)) == NULL) {
        return FALSE;
    }
    color = rand() % COL_RESET;
    for (index = 0; index < NUM_PLAYERS; index++) {
        if (!ask("A player's name", name, NAME_LENGTH)
            || !player_init(&thegame->players[index], name,
                            (color + index) % COL_RESET, thegame)) {
            return FALSE;
        }
        deal_letters(thegame->score_list, thegame->players[index].hand);
    }
    if (!ask_size("Width", &width) || !ask_size("Height", &height)) {
        return FALSE;
    }
    thegame->curr_player_num = rand() % NUM_PLAYERS;
    thegame->the_board = new_board(width, height);
    return thegame->the_board != NULL;
}

static void play_turns(struct game *thegame)
{
    struct player *one = &thegame->players[0], *other = &thegame->players[1];
    enum move_result result;
    do {
        result = player_turn(&thegame->players[thegame->curr_player_num]);
        calculate_score(one);
        calculate_score(other);
        thegame->curr_player_num = !thegame->curr_player_num;
    } while (result == MOVE_SUCCESS || result == MOVE_SKIP);
    if (one->score == other->score) {
        printf("\nIt is a draw.\n");
    } else {
        printf("\n%s wins.\n", (one->score > other->score ? one : other)->name);
    }
}

BOOLEAN play_game(const char *scoresfile)
{
    struct game thegame;
    BOOLEAN is_ready = init_game(&thegame, scoresfile);
    if (is_ready) {
        play_turns(&thegame);
    }
    free(thegame.players[0].hand);
    free(thegame.players[1].hand);
    free(thegame.score_list);
    free_board(thegame.the_board);
    return is_ready;
}
