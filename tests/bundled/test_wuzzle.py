"""Wuzzle on made-up work. `ours` edits the model, and `theirs` the sample that has the course's headers."""

import pytest

from tests.bundled.stand_ins import MARKER, StandIn, as_parameters, earned, result_of

ARGUMENTS, BOARD, LOAD, DEAL = "r1_arguments", "r3_new_board", "r5_load_scores", "r6_deal_letters"
MOVE, SCORE, QUIT, FREE = "r9_validate_move", "r10_calculate_score", "r11_quit", "r12_free_memory"
CRASH = "*(volatile int *)0 = 1;"


def ours(edits, earns, is_quick=False):
    return StandIn("wuzzle/model-solution", edits, earns, is_quick)


def theirs(edits, earns, is_quick=False):
    return StandIn("wuzzle/dana-invented", edits, earns, is_quick)


RIGHT = {
    "the course's headers, and a score in each cell": theirs([], {SCORE: 100}, is_quick=True),
    "clearerr, and no count of zero": theirs([], {QUIT: 100}, is_quick=True),
    "the list's type mended, and a hand inside the player": theirs(
        [
            *((file, "struct letter_list", "struct score_list") for file in ("game.h", "game.c")),
            ("player.h", "struct score_list *hand;", "struct score_list hand[1];"),
            ("player.c", "p->hand = malloc(sizeof(struct score_list));", ""),
            ("game.c", "free(g->players[0].hand);\n    free(g->players[1].hand);", ""),
        ],
        {MOVE: 100},
    ),
    "owners by name, which is allocated": ours(
        [
            ("player.h", "char name[NAME_LENGTH + 1];", "char *name;"),
            ("player.c", "strcpy(theplayer->name,", "strcpy(theplayer->name = malloc(30),"),
            (
                "game.c",
                "free(thegame.score_list);",
                "free(thegame.score_list); free(thegame.players[0].name);",
            ),
            ("game.c", "return is_ready;", "free(thegame.players[1].name); return is_ready;"),
            (
                "rules-b.c",
                "owner == theplayer",
                "owner && !strcmp(board->matrix[y][x].owner->name, theplayer->name)",
            ),
        ],
        {SCORE: 100},
    ),
    "a hand with a place for each letter": ours(
        [
            ("score_list.c", "hand->scores[hand->num_scores] = *entry;", ""),
            ("score_list.c", "[hand->num_scores++].count = 1", "[entry->letter - 'A'].count++"),
            ("rules-b.c", "index < hand->num_scores", "index < NUM_SCORES"),
            (
                "rules-b.c",
                "hand->scores[index].letter == letter",
                "index == letter - 'A' && hand->scores[index].count",
            ),
            (
                "rules-b.c",
                "hand->scores[index] = hand->scores[--hand->num_scores]",
                "hand->scores[index].count--",
            ),
        ],
        {DEAL: 100},
    ),
    "x is the row, and the board has a flag of its own": ours(
        [
            ("rules-b.c", "x = coords->x, y = coords->y", "x = coords->y - 1, y = coords->x - 1"),
            ("board.h", "int width;", "int width, is_blank;"),
            ("board.c", "board->width = width;", "board->width = width; board->is_blank = 1;"),
            ("rules-b.c", "!is_blank(board)", "!(board->is_blank && is_blank(board))"),
        ],
        {MOVE: 100},
    ),
    "a menu, a listing of the scores, and a last question": ours(
        [
            (
                "game.c",
                "    color = rand()",
                'if (!ask("1. Play 2. Exit", name, 9) || *name != 49) return FALSE;\ncolor = rand()',
            ),
            (
                "game.c",
                '    if (!ask_size("Width',
                'for (index = 0; index < 26; index++) printf("%c,%d\\n", 65 + index, index);\n'
                'if (!ask_size("Width',
            ),
            (
                "game.c",
                "    if (one->score ==",
                'clearerr(stdin); puts("Press Enter"); getchar();\nif (one->score ==',
            ),
        ],
        {ARGUMENTS: 100, QUIT: 100},
    ),
    "a deck that drops a letter when it has run out": theirs(
        [
            ("score_list.c", "rand() % NUM_SCORES", "rand() % full->num_scores"),
            ("score_list.c", "from->count == 0", "0"),
            (
                "score_list.c",
                "from->count--;",
                "if (!--from->count) *from = full->scores[--full->num_scores];",
            ),
        ],
        {DEAL: 100},
    ),
    "a global count of the moves": theirs(
        [
            ("game.c", "static int ask_size", "int moves;\nstatic int ask_size"),
            ("game.c", "g.first_move = FALSE;", "moves++;"),
            ("game.h", "void play_game", "extern int moves;\nvoid play_game"),
            ("rules-b.c", "p->curgame->first_move", "moves == 0"),
        ],
        {MOVE: 100},
    ),
    "an exit for a bad file": ours(
        [("score_list.c", "free(list);\n        return NULL;", "exit(EXIT_FAILURE);")], {LOAD: 100}
    ),
}
FAULTY = {
    "rows and columns swapped throughout": theirs(
        [
            ("board.c", "b->matrix[row][col].letter = 0", "b->matrix[row][col].letter = EOF"),
            ("rules-b.c", "c->letter != 0", "c->letter != EOF"),
            ("board.c", "b->height = height;", "b->height = height; height = width; width = b->height;"),
            ("board.c", "&b->matrix[row][col]", "&b->matrix[col][row]"),
            ("board.c", "row < b->height; row++) {\n        free", "row < b->width; row++) {\n        free"),
            ("rules-b.c", "matrix[row][col]", "matrix[col][row]"),
        ],
        {BOARD: 75, SCORE: 100},
    ),
    "room for only as many rows as columns": theirs(
        [("board.c", "cell *) * height", "cell *) * width")], {BOARD: 40}
    ),
    "an owner that is never set": theirs(
        [
            ("board.c", "b->matrix[row][col].owner = NULL;", ""),
            ("board.c", ".letter = 0", ".letter = EOF"),
            ("rules-b.c", "c->letter != 0", "c->letter != EOF"),
        ],
        {BOARD: 75},
    ),
    "more arguments taken, and the error on stdout": theirs(
        [("wuzzle.c", "argc != 2", "argc < 2"), ("wuzzle.c", "fprintf(stderr, ", "printf(")], {ARGUMENTS: 75}
    ),
    "a crash on a short line": theirs([("shared.c", "if (text == NULL)", "if (0)")], {LOAD: 40}),
    "no check that a letter is left": theirs([("score_list.c", "from->count == 0", "0")], {DEAL: 75}),
    "no rule about crossing": theirs(
        [
            ("rules-b.c", "p->curgame->first_move", "TRUE"),
            ("rules-b.c", "c->letter != toupper(word[i])", "0"),
        ],
        {MOVE: 50},
    ),
    "every crossing refused": theirs([("rules-b.c", "c->letter != toupper(word[i])", "1")], {MOVE: 50}),
    "a crossed letter is not claimed": theirs(
        [("rules-b.c", "c->owner = p;", "if (!c->owner) c->owner = p;")], {MOVE: 75}
    ),
    "a score that counts the letters": theirs(
        [("rules-b.c", "+= b->matrix[row][col].score", "+= 1")], {SCORE: 25}
    ),
    "Ctrl-D only makes it ask again": theirs(
        [("shared.c", "return IR_EOF;", "clearerr(stdin); continue;")], {QUIT: 40, FREE: 40}
    ),
    "Ctrl-D skips the turn at one prompt": theirs(
        [
            ("player.c", "return got == IR_EOF ?", "clearerr(stdin); return got == IR_EOF && !*place ?"),
            ("player.c", "    while (TRUE) {", "while (TRUE) { *place = 0;"),
        ],
        {QUIT: 75},
    ),
    "a leak in a move": ours([("rules-b.c", "*theplayer->hand = hand;", "new_board(5, 5);")], {FREE: 75}),
    "the rows never freed": theirs([("game.c", "free_board(g->theboard)", "free(g->theboard)")], {FREE: 50}),
    "a crash in a move": theirs(
        [("rules-b.c", "c->owner = p;", f"c->owner = p; {CRASH}")], {QUIT: 100, FREE: 100}
    ),
    "a crash in dealing, which the hand-out's cap passes on to the game": theirs(
        [("score_list.c", "to->count++;", CRASH)], {ARGUMENTS: 100, QUIT: 40, FREE: 40}
    ),
    "no loop of turns": theirs([("game.c", "while (result != MOVE_QUIT)", "if (0)")], {QUIT: 25}),
    "a function that is not begun": ours(
        [
            (
                "rules-b.c",
                "int calculate_score(",
                "int calculate_score(struct player *p) { return 0; }\nint draft(",
            )
        ],
        {SCORE: 0},
        is_quick=True,
    ),
    "a sum from a member that only the game keeps": theirs(
        [
            ("player.h", "int score;", "int score, laid;"),
            ("player.c", "p->score = 0;", "p->score = p->laid = 0;"),
            (
                "rules-b.c",
                "c->owner = p;",
                "if (c->owner) c->owner->laid -= c->score; c->owner = p; p->laid += c->score;",
            ),
            ("rules-b.c", "return p->score;", "return p->score = p->laid;"),
        ],
        {SCORE: MARKER},
    ),
}
STAND_INS = RIGHT | FAULTY


@pytest.mark.parametrize("stand_in", as_parameters(STAND_INS))
def test_a_stand_in_earns_the_hand_outs_levels(stand_in, local_c, tmp_path):
    assert earned(result_of(stand_in, local_c, tmp_path, stand_in.earns)) == stand_in.earns
