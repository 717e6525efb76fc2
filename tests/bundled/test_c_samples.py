"""The bundled C assignments: their sample classes, and right programs in other words."""

import re
import shlex

import pytest

from grader.app.assignments import load_assignment
from grader.results.json_file import read_json
from tests.c.course import graded, model_of, verdicts
from tests.helpers import ROOT, grader

# By student: the score before marking, and the kinds of finding in each part.
CLASSES = {
    "concentration-1": {
        "model-solution": (60, {}),
        "ada-example": (56, {"game_loop_exit": "wrong", "update_world": "wrong"}),
        "ben-sample": (
            48,
            {"teardown": "wrong", "game_loop_exit": "wrong"}
            | {"input_handling": "for-marker", "update_world": "for-marker"},
        ),
        "cleo-madeup": (0, None),
    },
    "concentration": {
        "model-solution": (25, {}),
        "ada-example": (15, {"teardown": "leak wrong"}),
        "ben-sample": (22, {"accept_input": "crash invalid-access"}),
        "cleo-madeup": (23, {"initialization": "invalid-access", "accept_input": "for-marker"}),
    },
    "wuzzle": {
        "model-solution": (38, {}),
        "ada-example": (
            26.95,
            {"r1_arguments": "wrong", "r9_validate_move": "invalid-access", "r12_free_memory": "leak"},
        ),
        "ben-sample": (
            35.88,
            {"r5_load_scores": "wrong", "r11_quit": "limit"}
            | {"r9_validate_move": "for-marker", "r10_calculate_score": "for-marker"},
        ),
        "blank-starter": (0, None),
        "cleo-madeup": (0, None),
    },
}


def kinds(part):
    return " ".join(sorted({finding.kind.value for case in part.cases for finding in case.findings}))


@pytest.mark.parametrize(
    ("name", "engine_name"),
    [
        ("concentration-1", "docker_c"),
        *(pytest.param(name, "docker_c", marks=pytest.mark.long) for name in ("concentration", "wuzzle")),
        *(pytest.param(name, "local_c", marks=pytest.mark.long) for name in CLASSES),
    ],
)
def test_the_sample_class(name, engine_name, request, tmp_path):
    request.getfixturevalue(engine_name)
    options = ["--no-sandbox"] * (engine_name == "local_c")
    done = grader("grade", f"submissions/{name}", "--assignment", name, "--out", tmp_path, *options)
    assert done.returncode == 0, done.stderr
    found = {}
    for result in read_json(tmp_path / "results.json").submissions:
        assert result.max_score == 100
        score = result.score or result.provisional_score or 0
        found[result.id] = (
            score,
            {part.id: kinds(part) for part in result.parts if kinds(part)} if score else None,
        )
    assert found == CLASSES[name]


def grade_edited(name, engine, folder, edits, *parts, cases=()):
    files = model_of(name)
    for file, old, new in edits:
        assert old in files[file]
        files[file] = files[file].replace(old, new)
    return graded(load_assignment(ROOT / "cases" / name).select(parts, cases), engine, folder, files)


OTHER_WORDS = [
    ("AcceptInput", "accept_input"),
    ("UpdateWorld", "updateWorldState"),
    ("Setting up the game", "*** SETTING UP THE GAME... ***"),
    ("or 0 to quit", "zero ends it"),
    ("int main(void)\n{", 'int main(void)\n{\nchar name[40]; printf("Your name? "); fgets(name, 40, stdin);'),
]


@pytest.mark.parametrize("name", ["concentration-1", "concentration"])
def test_other_words_and_an_opening_prompt_lose_nothing(name, local_c, tmp_path):
    result = grade_edited(name, local_c, tmp_path, [("concentration.c", *edit) for edit in OTHER_WORDS])
    assert verdicts(result) == {}


def test_wuzzle_with_other_conventions_loses_nothing(local_c, tmp_path):
    edits = [
        ("rules-b.c", "x = coords->x, y = coords->y", "x = coords->y - 1, y = coords->x - 1"),
        (
            "game.c",
            "    color = rand()",
            '    if (!ask("Press Enter", name, NAME_LENGTH)) return FALSE;\n    color = rand()',
        ),
        ("score_list.c", "free(list);\n        return NULL;", "exit(EXIT_FAILURE);"),
    ]
    assert verdicts(grade_edited("wuzzle", local_c, tmp_path, edits)) == {}


ONE, TWO = "concentration-1", "concentration"
C = "concentration.c"
NEW_FIELD = [
    ("board.h", "int width;", "int width, is_blank;"),
    ("board.c", "board->width = width;", "board->width = width; board->is_blank = 1;"),
    ("rules-b.c", "!is_blank(board)", "!(board->is_blank && is_blank(board))"),
]
BY_LETTER = [
    (
        "score_list.c",
        "hand->scores[hand->num_scores] = *entry;\n        hand->scores[hand->num_scores++].count = 1;",
        "hand->scores[entry->letter - 'A'].count++;",
    )
]
HELPER = [(C, "Initialize", "StartGame"), (C, "DealCards", "InitBoard")]
SURE = 'isFinished = *second == 0 && puts("Sure?") && scanf(" %c", &answer) == 1 && answer == 121;'
EDITS = {
    # Right programs
    "a new field": ("wuzzle", NEW_FIELD, "move-first-across", "for-marker"),
    "a hand by letter": ("wuzzle", BY_LETTER, "deal-two-more", "for-marker"),
    "a helper with the role's name": (TWO, HELPER, "initialization-allocates", "for-marker"),
    "asks before quitting": (
        ONE,
        [(C, "isFinished = *second == 0;", f"char answer; {SURE}")],
        "loop-ends-on-zero",
        None,
    ),
    "debugging code": (
        ONE,
        [(C, "score += ", '\n#ifdef DEBUG\nputs("");\n#endif\nscore += ')],
        "update-prints-nothing",
        None,
    ),
    "owners by colour": (
        "wuzzle",
        [
            (
                "rules-b.c",
                "owner == theplayer",
                "owner && board->matrix[y][x].owner->color == theplayer->color",
            )
        ],
        "score-one-word",
        "for-marker",
    ),
    "asks again after Ctrl-D": (
        "wuzzle",
        [("io.c", "== NULL) {", "== NULL) { clearerr(stdin); continue;")],
        "quit-during-a-turn",
        "for-marker",
    ),
    "insists on an answer": (
        ONE,
        [(C, "score += isMatch;", "while (!isFinished && getchar() != 121) putchar(63);")],
        "input-bad-numbers",
        "for-marker",
    ),
    "a number to play again": (
        TWO,
        [
            (
                C,
                'isFinished = scanf(" %c", &answer) != 1',
                'if (scanf("%d", &index) != 1) exit(1); isFinished = 1',
            )
        ],
        "teardown-leaves-no-leak",
        None,
    ),
    # Faults that are another part's
    "a bad read in the display": (
        TWO,
        [(C, "if (isFinished) {", "if (isFinished) { index = cards[-1].isMatched;")],
        "teardown-leaves-no-leak",
        None,
    ),
    "a crash in the set-up": (
        "wuzzle",
        [("game.c", "srand(", "*(int *)0 = 1; srand(")],
        "arguments-none",
        None,
    ),
    # Faults
    "no score": (ONE, [(C, "score += ", "score =+ ")], "update-matches-doubles", "for-marker"),
    "any multiple": (
        ONE,
        [(C, "second == 2 * first", "second % first == 0")],
        "update-matches-doubles",
        "for-marker",
    ),
    "warns only": (
        ONE,
        [(C, 'no such card.\\n");', 'no such card.\\n"); return card;')],
        "input-bad-numbers",
        "for-marker",
    ),
    "one card too many": (
        TWO,
        [(C, "number <= BOARD_SIZE", "number <= BOARD_SIZE + 1")],
        "input-at-the-end-of-the-board",
        "invalid-access",
    ),
    "a leak in a second game": (
        TWO,
        [(C, "            DealCards();", "if (!isFinished) Initialize();")],
        "teardown-leaves-no-leak",
        "leak",
    ),
    "a leak in a move": (
        "wuzzle",
        [("rules-b.c", "*theplayer->hand = hand;", "new_board(5, 5);")],
        "free-after-a-game",
        "leak",
    ),
}


@pytest.mark.parametrize(("name", "edits", "case", "verdict"), EDITS.values(), ids=EDITS)
def test_a_case_fails_only_what_is_surely_its_own_fault(name, edits, case, verdict, local_c, tmp_path):
    assert verdicts(grade_edited(name, local_c, tmp_path, edits, cases=[case])).get(case) == verdict


def test_freeing_that_cannot_be_tried_earns_at_most_the_cap(local_c, tmp_path):
    edits = [("player.c", "return MOVE_QUIT;", "return MOVE_SKIP;")]
    result = grade_edited("wuzzle", local_c, tmp_path, edits, "r12_free_memory")
    assert (result.score, verdicts(result)) == (2, {"free-after-a-game": "for-marker limit"})


@pytest.mark.long
@pytest.mark.parametrize("page", ["concentration", "wuzzle"])
def test_the_commands_on_its_page(page, docker_c, local_c, tmp_path):
    text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    (tmp_path / "submissions").symlink_to(ROOT / "submissions")
    for line in re.search(r"```sh\n(.*?)```", text, re.DOTALL)[1].splitlines():
        assert grader(*shlex.split(line, comments=True)[1:], cwd=tmp_path).returncode == ("exits 1" in line)
