"""Concentration on made-up work: edits of the two models, and of the sample that opens with a menu."""

import pytest

from tests.bundled.stand_ins import MARKER, StandIn, as_parameters, earned, result_of

SET_UP, TEARDOWN, INPUT = "initialization", "teardown", "accept_input"
EXIT, HANDLING, UPDATE = "game_loop_exit", "input_handling", "update_world"
CRASH = "*(volatile int *)0 = 1;"


def editing(sample):
    def stand_in(edits, earns, is_quick=False):
        return StandIn(sample, [("concentration.c", old, new) for old, new in edits], earns, is_quick)

    return stand_in


first, model = editing("concentration-1/model-solution"), editing("concentration/model-solution")
menu = editing("concentration/dana-invented")
MENDED = ("            initialization();", "free(deck); initialization();")
"""The sample with a menu leaks at each replay."""
NAME_FIRST = (
    "int main(void)\n{",
    'int main(void)\n{\nchar name[40]; printf("Your name? "); fgets(name, 40, stdin);',
)
REPLAY_LEAKS = ("            DealCards();", "if (!isFinished) Initialize();")
GLOBAL_CARDS = [
    ("Card *deck;", "Card deck[SIZE], *memory;"),
    ("deck = (Card *)malloc", "memory = (Card *)malloc"),
    ("free(deck)", "free(memory)"),
    ("            initialization();", "tearDown(); initialization();"),
]

STAGE_1 = {
    "other words, and a name first": first(
        [
            ("AcceptInput", "accept_input"),
            ("UpdateWorld", "updateWorldState"),
            ("Setting up the game", "*** SETTING UP THE GAME... ***"),
            ("or 0 to quit", "zero ends it"),
            NAME_FIRST,
        ],
        {SET_UP: 100, TEARDOWN: 100, EXIT: 100, HANDLING: 100, UPDATE: 100},
    ),
    "asks before quitting, and has any status": first(
        [
            (
                "*second == 0;",
                '*second == 0 && puts("Sure? (Y/N)") && scanf(" %c", &answer) && answer == 89;',
            ),
            ("int score = 0;", "int score = 0; char answer;"),
            ("    return 0;\n}", "    return 7;\n}"),
        ],
        {EXIT: 100},
    ),
    "debugging code": first([("score += ", '\n#ifdef DEBUG\nputs("");\n#endif\nscore += ')], {UPDATE: 100}),
    "insists on an answer after each turn": first(
        [("score += isMatch;", "score += isMatch; while (!isFinished && getchar() != 121) {}")],
        {HANDLING: MARKER, UPDATE: MARKER},
    ),
    "no score": first([("score += ", "score =+ ")], {UPDATE: MARKER}),
    "any multiple": first([("second == 2 * first", "second && second % first == 0")], {UPDATE: 60}),
    "only warns of a card out of range": first(
        [('no such card.\\n");', 'no such card.\\n"); return card;')], {HANDLING: 83}
    ),
    "no handling of errors": first(
        [("card < 0 || card > BOARD_SIZE", "0"), ("card == taken", "0")], {HANDLING: 67}, is_quick=True
    ),
}
RIGHT = {
    "cards from 0, and no way to quit": menu(
        [
            MENDED,
            ("from 1 to %d, or 0 0 to quit", "below %d"),
            ("if (pick1 == 0 || pick2 == 0) {", "pick1++, pick2++; if (0) {"),
        ],
        {TEARDOWN: 100},
    ),
    "lines read with fgets, and q to quit": menu(
        [
            MENDED,
            ("or 0 0 to quit", "with a comma, or q to quit"),
            (
                'scanf("%d %d", &pick1, &pick2);',
                "char line[80]; do fgets(line, 80, stdin); while (*line == 10);\n"
                'if (sscanf(line, "%d,%d", &pick1, &pick2) != 2) pick1 = pick2 = -1;',
            ),
            ("pick1 == 0 || pick2 == 0", "*line == 'q'"),
        ],
        {INPUT: 100},
    ),
    "a helper with the role's name": model(
        [("Initialize", "StartGame"), ("DealCards", "InitBoard")], {SET_UP: MARKER}
    ),
}
FAULTY = {
    "a menu that leaves at any other number": menu(
        [
            ("1) Rules\\n2) Start a game\\n3) Exit\\nYour choice: ", "2 to play, 0 to leave: "),
            ("choice == 3", "choice != 2"),
        ],
        {TEARDOWN: 80},
        is_quick=True,
    ),
    "menus in words of its own": menu(
        [
            ("1) Rules\\n2) Start a game\\n3) Exit", "1) Rules\\n2) Launch\\n3) Bye"),
            ("Enter 1 to play again or 2 to stop: ", "Another round?\\n6) Sure\\n7) Enough\\n"),
            ('scanf("%d", &again);', 'do scanf("%d", &again); while (again != 6 && again != 7);'),
            ("again != 1", "again != 6"),
        ],
        {TEARDOWN: 80},
    ),
    "a name and a size first, and a leak at each replay": model(
        [
            NAME_FIRST,
            (
                "    Initialize();\n",
                'do printf("How many cards? "); while (scanf("%d", &first) && first != 20);\nInitialize();\n',
            ),
            REPLAY_LEAKS,
        ],
        {TEARDOWN: 80},
    ),
    "a menu of letters, an Enter after each turn, and a leak at each replay": menu(
        [
            ("1) Rules\\n2) Start a game\\n3) Exit\\nYour choice: ", "[P]lay or [Q]uit> "),
            ('scanf("%d", &choice);', "char key; scanf(\" %c\", &key); choice = key == 'P' ? 2 : 0;"),
            ("    if (gameOver) {", 'if (!gameOver) { puts("Press Enter"); getchar(); getchar(); } else {'),
        ],
        {TEARDOWN: 80},
    ),
    "an endless loop in dealing": menu(
        [("i < SIZE; i++) {\n        int place", "i <= SIZE; i++) {\n        int place")], {SET_UP: 80}
    ),
    "an exit after the last game": menu(
        [MENDED, ("flag = again != 1;", "if (again != 1) exit(0);")], {TEARDOWN: 80}
    ),
    "a second free": menu([MENDED, ("    tearDown();", "tearDown(); tearDown();")], {TEARDOWN: 60}),
    "a crash in dealing": menu(
        [MENDED, ("deck[place].text = colors[i / 2];", "strcpy(deck[place].text, colors[i / 2]);")],
        {SET_UP: 80, TEARDOWN: 100, INPUT: MARKER},
        is_quick=True,
    ),
    "an allocated array that is never used, and a global one overrun": menu(
        [
            *GLOBAL_CARDS,
            ("i < SIZE; i++) {\n        deck[i].text", "i <= SIZE; i++) {\n        deck[i].text"),
        ],
        {SET_UP: 50, TEARDOWN: 100, INPUT: 100},
        is_quick=True,
    ),
    "a crash at 0": menu(
        [MENDED, ("    if (flag) {\n        return;\n    }\n    matched", "matched")], {INPUT: 80}
    ),
    "a read before the cards at 0, without a crash": model(
        [
            (
                "!isFinished && cards[first - 1].text",
                "cards[first - 1].isMatched != 7 && !isFinished && cards[first - 1].text",
            )
        ],
        {SET_UP: 100, TEARDOWN: 100, INPUT: 80},
    ),
    "0 is taken for a second card": menu(
        [MENDED, ("pick1 == 0 || pick2 == 0", "pick1 == 0"), ("pick2 < 1", "pick2 < 0")], {INPUT: 80}
    ),
    "the cards are used after they are freed at 0": model(
        [
            ("isFinished = *second == 0;", "if ((isFinished = *second == 0)) TearDown();"),
            ("    TearDown();\n", ""),
        ],
        {TEARDOWN: 60, INPUT: 100},
    ),
    "one card too many": model([("number <= BOARD_SIZE", "number <= BOARD_SIZE + 1")], {INPUT: 80}),
}
STAND_INS = STAGE_1 | RIGHT | FAULTY


@pytest.mark.long
@pytest.mark.parametrize("stand_in", as_parameters(STAND_INS))
def test_a_stand_in_loses_only_for_its_own_fault(stand_in, local_c, tmp_path):
    assert earned(result_of(stand_in, local_c, tmp_path, stand_in.earns)) == stand_in.earns
