#include "rules-b.h"

static int ask_size(const char *prompt)
{
    char line[LINELEN + EXTRACHARS];
    int size;
    while (get_line(prompt, line, LINELEN) != IR_EOF) {
        if (to_int(line, &size) && size >= 5) {
            return size;
        }
        fprintf(stderr, "It must be at least 5.\n");
    }
    return 0;
}

BOOLEAN game_init(struct game *g)
{
    char names[MAX_PLAYERS][NAMELEN + EXTRACHARS];
    int i, width, height;
    srand(time(NULL));
    for (i = 0; i < MAX_PLAYERS; i++) {
        printf("Player %d\n", i + 1);
        if (get_line("Enter your name", names[i], NAMELEN) != IR_OK) {
            return FALSE;
        }
    }
    if (!(width = ask_size("Enter the width"))
        || !(height = ask_size("Enter the height"))) {
        return FALSE;
    }
    for (i = 0; i < MAX_PLAYERS; i++) {
        player_init(&g->players[i], names[i], g);
    }
    g->theboard = new_board(width, height);
    g->curr_player_num = rand() % MAX_PLAYERS;
    g->first_move = TRUE;
    return TRUE;
}

static void free_game(struct game *g)
{
    free(g->players[0].hand);
    free(g->players[1].hand);
    free_board(g->theboard);
    free(g->score_list);
}

void play_game(const char *scoresfile)
{
    struct game g;
    struct score_list *deck;
    enum move_result result = MOVE_SKIP;
    if (!game_init(&g)) {
        return;
    }
    deck = load_scores(scoresfile);
    g.score_list = (struct letter_list *)deck;
    if (deck == NULL) {
        free_game(&g);
        return;
    }
    deal_letters(deck, g.players[0].hand);
    deal_letters(deck, g.players[1].hand);
    while (result != MOVE_QUIT) {
        result = player_turn(&g.players[g.curr_player_num]);
        if (result == MOVE_SUCCESS) {
            g.first_move = FALSE;
        }
        calculate_score(&g.players[0]);
        calculate_score(&g.players[1]);
        g.curr_player_num = 1 - g.curr_player_num;
    }
    printf("%s wins!\n",
           g.players[g.players[1].score > g.players[0].score].name);
    free_game(&g);
}
