"""Functions that are declared, whose driver the grader writes."""

import random

import pytest
import yaml

from grader.app.assignments import load_assignment
from grader.support.errors import AssignmentError
from tests.c.course import HEADERS, graded, verdicts, write_examples
from tests.helpers import edited, write

NODE = "typedef struct node { int value; struct node *next; } Node;\n"
PUSH = """static Node *push(int value, Node *next) { Node *n = malloc(sizeof *n);
        n->value = value; n->next = next; return n; }\n"""


@pytest.fixture
def function(lab):
    """One part, which tests f. Its cases are numbered from 0."""

    def declared(declare, model, givens, part=None, expect=None, **settings):
        parts = [{"id": "f", "points": 10, "cases": "f.yaml", **(part or {})}]
        cases = [{"id": str(at), "given": given, "expect": expect or {}} for at, given in enumerate(givens)]
        text = yaml.safe_dump({"submission": "a.c", "declare": declare, "parts": parts, **settings})
        course = lab(text, model and {"a.c": HEADERS + model}, f_yaml=yaml.safe_dump({"cases": cases}))
        return lambda code: course.faults(HEADERS + code)

    return declared


def test_numbers_of_every_width_come_back_as_they_went(function):
    kinds = {
        "signed char": 8,
        "unsigned char": 8,
        "short": 16,
        "unsigned": 32,
        "int": 32,
        "long long": 64,
        "size_t": 64,
    }
    fields = "".join(f"{kind} n{at}; " for at, kind in enumerate(kinds))
    record = f"struct all {{ {fields} float x; double y; }};\n"
    chance, givens = random.Random(1), []
    for _ in range(6):
        value = {"x": chance.uniform(-9, 9), "y": chance.choice([1e-300, -2.5, 1e300])}
        for at, (kind, bits) in enumerate(kinds.items()):
            low = 0 if "unsigned" in kind or kind == "size_t" else -(1 << bits - 1)
            value[f"n{at}"] = chance.choice([low, low + (1 << bits) - 1, low + chance.getrandbits(bits)])
        givens.append({"value": value})
    same = record + "struct all f(struct all value) { return value; }"
    for given in givens[:2]:  # without a model, so that nothing but the case says what is right
        assert (
            function(
                f"{record}struct all f(struct all value);", None, [given], expect={"result": given["value"]}
            )(same)
            == {}
        )
    faults = function(f"{record}struct all f(struct all value);", same, givens)
    found = faults(edited(same, "return value", "value.n5 ^= 1LL << 40; return value"))
    wanted = givens[0]["value"]["n5"]
    assert len(found) == len(givens)
    assert found["0"] == f"expected result.n5 to be {wanted}, not {wanted ^ 1 << 40}"


def test_an_array_must_change_as_the_model_changes_it_and_others_not_at_all(function):
    model = """int f(int from[], int n, int *to) {
        int i, kept = 0; for (i = 0; i < n; i++) if (from[i] > 0) to[kept++] = from[i]; return kept; }"""
    declare = "int f(int from[n], int n, int to[n]);"
    faults = function(
        declare, model, [{"from": "3 -1 4", "n": 3}], {"changes": "to"}, flags=["-ansi", "-pedantic"]
    )
    assert faults(edited(model, "return kept", "to[2] = 9; return kept")) == {}
    assert faults(edited(model, "to[kept++] = from[i]", "kept++")) == {
        "0": "expected to[0] to be 3, but it was never set"
    }
    assert faults(edited(model, "return kept", "from[1] = 0; return kept")) == {
        "0": "from must be left as it was: expected from[1] to be -1, not 0"
    }
    assert faults(edited(model, "return kept", "to[n] = 0; return kept")) == {
        "0": "it writes past the end of to"
    }
    assert faults(edited(model, "return kept", "exit(0)")) == {
        "0": "f ends the program, with the status 0, and does not return"
    }
    assert faults("int g(void) { return 0; }") == {"0": "there is no function f"}
    assert faults(f'static {model} int main(void) {{ puts("mine"); }}') == {}


@pytest.mark.long
def test_text_is_judged_up_to_its_zero_byte(function):
    model = "char *f(char *to, const char *from) { strcat(to, from); return strdup(from); }"
    faults = function(
        "char *f(char *to, const char *from);", model, [{"to": "ab", "from": "cde"}], {"changes": "to"}
    )
    assert faults(model) == {}
    assert faults(edited(model, "strcat", "strcpy")) == {"0": "expected to to be 'abcde', not 'cde'"}
    assert faults(edited(model, "strdup(from)", "NULL")) == {"0": "expected result to be 'cde', not null"}
    assert "never allocated" in faults(edited(model, "strdup(from)", "(char *)8"))["0"]


@pytest.mark.long
def test_a_copy_must_have_memory_of_its_own(function):
    model = NODE + PUSH + "Node *f(Node *head) { return head ? push(head->value, f(head->next)) : NULL; }"
    faults = function(f"{NODE}Node *f(Node *head);", model, [{"head": "1 2"}, {"head": []}])
    assert faults(model) == {}
    assert list(faults(NODE + "Node *f(Node *head) { return head; }")) == ["0"]


@pytest.mark.long
def test_a_list_that_is_returned_may_be_made_of_any_nodes(function):
    model = (
        NODE
        + """Node *f(Node *head) { Node *done = NULL;
        while (head) { Node *next = head->next; head->next = done; done = head; head = next; } return done;
        }"""
    )
    afresh = (
        NODE
        + PUSH
        + """Node *f(Node *head) { Node *done = NULL;
        while (head) { Node *old = head; done = push(head->value, done); head = head->next; free(old);
        } return done; }"""
    )
    faults = function(f"{NODE}Node *f(Node *head);", model, [{"head": "1 2 3"}], {"valgrind": True})
    assert faults(afresh) == {}
    assert "never freed" in faults(edited(afresh, "free(old);", ""))["0"]
    assert "never ends" in faults(edited(model, "*done = NULL", "*done = head"))["0"]
    assert faults(NODE + "Node *f(Node *head) { return head; }") == {"0": "expected result[0] to be 3, not 1"}


@pytest.mark.long
def test_an_argument_that_is_freed_must_be_freed_whole(function):
    model = NODE + "void f(Node *head) { if (head) { f(head->next); free(head); } }"
    faults = function(f"{NODE}void f([[freed]] Node *head);", model, [{"head": "1 2 3"}])
    assert "your code was given is never freed" in faults(edited(model, "f(head->next);", ""))["0"]


@pytest.mark.long
def test_links_back_and_to_the_last_node_are_judged(function):
    types = """struct item { char name[8]; struct item *prev, *next; };
        struct queue { struct item *head, *tail; int size; };\n"""
    model = (
        types
        + """void f(struct queue *q, const char *name) { struct item *n = calloc(1, sizeof *n);
        strcpy(n->name, name); n->prev = q->tail; if (q->tail) q->tail->next = n; else q->head = n;
        q->tail = n; q->size++; }"""
    )
    givens = [{"q": {"head": "a b", "size": 2}, "name": "c"}]
    faults = function(f"{types}void f(struct queue *q, const char *name);", model, givens, {"changes": "q"})
    assert faults(edited(model, "calloc(1, sizeof *n);", "malloc(sizeof *n); n->next = 0;")) == {}
    assert "a node whose prev is wrong" in faults(edited(model, "n->prev = q->tail;", ""))["0"]
    assert "not the last node" in faults(edited(model, "q->tail = n;", ""))["0"]
    assert "a link that was never set" in faults(edited(model, "calloc(1, ", "malloc("))["0"]


@pytest.mark.long
def test_a_tree_may_have_its_fields_in_any_order_and_one_with_more_goes_to_the_marker(lab):
    node = "struct tree { int key; struct tree *left, *right; };\n"
    code = """void f(struct tree **root, int key) {
        if (!*root) { *root = calloc(1, sizeof **root); (*root)->key = key; }
        else f(key < (*root)->key ? &(*root)->left : &(*root)->right, key); }"""
    settings = f"submission: a.c\ndeclare: {node[:-1]} void f(struct tree **root, int key);\n"
    settings += "parts: [{id: f, points: 1, cases: f.yaml, changes: root}]"
    cases = (
        "defaults: {key: 3, root: {key: 5, left: 2}}\ncases: [{id: deep}, {id: empty, given: {root: null}}]"
    )
    course = lab(settings, {"a.c": HEADERS + node + code}, f_yaml=cases)
    assert course.faults(HEADERS + "struct tree { struct tree *right, *left; long key; };" + code) == {}
    wrong = edited(code, "key < ", "key > ")
    assert course.faults(HEADERS + node + wrong) == {
        "deep": "expected root.left.right to be root: 3, not null"
    }
    assert verdicts(course.grade(HEADERS + edited(node, "key;", "key, height;") + wrong)) == {
        "deep": "for-marker"
    }


@pytest.mark.long
def test_matrices_variables_and_new_arrays(function):
    declare = "int calls; [[length(rows)]] double *f(int grid[rows][columns], int rows, int columns);"
    model = """int calls; double *f(int grid[][2], int rows, int columns) {
        double *means = malloc(rows * sizeof *means);
        for (int row = 0; row < rows; row++) means[row] = (grid[row][0] + grid[row][1]) / 2.0; calls++;
        return means; }"""
    given = {"grid": ["1 2", "3 7"], "rows": 2, "columns": 2, "calls": 4}
    faults = function(declare, model, [given], {"changes": "calls"}, expect={"result": "1.5 5", "calls": 5})
    assert faults(edited(model, "/ 2.0", "/ 2")) == {"0": "expected result[0] to be 1.5, not 1.0"}
    assert faults(edited(model, "calls++;", "")) == {"0": "expected calls to be 5, not 4"}


@pytest.mark.long
def test_a_pointer_into_an_argument_is_judged_by_where_it_points(function):
    model = "int *f(int *items, int n) { return n ? items + n - 1 : NULL; }"
    faults = function("int *f(int *items, int n);", model, [{"items": "7 7", "n": 2}, {"items": [], "n": 0}])
    assert faults(edited(model, " + n - 1", "")) == {
        "0": "expected result to be the address of items[1], not the address of items[0]"
    }


@pytest.mark.long
def test_output_is_judged_only_if_the_model_prints(function):
    model = 'int f(int n) { int read; scanf("%d", &read); if (n) printf("%d\\n", n + read); return read; }'
    faults = function("int f(int n);", model, [{"n": 1, "stdin": "2"}, {"n": 0, "stdin": "2"}])
    assert list(faults(edited(model, "if (n)", ""))) == ["1"]
    quiet = function("int f(int n);", "int f(int n) { return n; }", [{"n": 1}])
    assert quiet('int f(int n) { puts("here"); return n; }') == {}


@pytest.mark.long
def test_each_allocation_fails_in_turn(function):
    model = (
        NODE
        + """Node *f(int n) { Node *a = malloc(sizeof *a), *b = malloc(sizeof *b);
        if (!a || !b) { free(a); free(b); return NULL; } *a = (Node){n, b}; *b = (Node){n, NULL}; return a;
        }"""
    )
    faults = function(f"{NODE}Node *f(int n);", model, [{"n": 1, "fail_allocation": "each"}])
    assert faults(model) == {}
    assert faults(edited(model, " || !b", ""))["0"].startswith(
        "when allocation 2 returns NULL, the program ended with a seg"
    )


@pytest.mark.parametrize(
    ("declare", "model", "given", "expect", "said"),
    [
        (
            "void f(int *a);",
            "void f(int *a) { ++*a; }",
            {"a": 1},
            {},
            r"f.yaml:2: .* it changes a: .*`changes`",
        ),
        ("int f(int a);", "int f(int a) { return a; }", {"a": 1}, {"result": 2}, "disagrees with the case"),
        (
            "int f(int a[3]);",
            "int f(int *a) { return a[3]; }",
            {"a": "1"},
            {},
            "memory that is not set",
        ),
        ("int *f(int a);", "int *f(int a) { return calloc(a, 4); }", {"a": 2}, {}, r"\[\[length\(NAME\)\]\]"),
        ("int f(int a);", "int f(int a) { return *(int *)0; }", {"a": 1}, {}, r"a.c:6: .*segmentation"),
        ("int f(int a);", None, {"a": 1}, {}, "nothing says what result should be"),
        ("int f(int a);", None, {"b": 1}, {}, r"f.yaml:4: unknown key 'b'"),
        ("int f(char a);", None, {"a": "xy"}, {}, r"f.yaml:4: a: expected one ASCII character"),
        ("int f(int a[][]);", None, {}, {}, "assignment.yaml:5: a: C needs the size"),
        ("int f([[freed]] int a);", None, {}, {}, "only a pointer"),
    ],
)
def test_a_mistake_is_refused_with_its_line(function, declare, model, given, expect, said):
    with pytest.raises(AssignmentError, match=said):
        function(declare, model, [given], expect=expect)


@pytest.mark.long
def test_the_manuals_example_grades_in_docker(tmp_path, docker_c):
    model = f"""{HEADERS}struct node {{ int value; struct node *next; }};
struct node *insert(struct node *head, int value) {{
    struct node **link = &head, *node = malloc(sizeof *node);
    if (!node) return head;
    while (*link && (*link)->value < value) link = &(*link)->next;
    *node = (struct node){{value, *link}}; *link = node; return head; }}
int evens(const int *from, int count, int *to) {{
    int n = 0; for (int i = 0; i < count; i++) if (from[i] % 2 == 0) to[n++] = from[i]; return n; }}
void destroy(struct node *head) {{ if (head) destroy(head->next); free(head); }}
"""
    write_examples("c-functions.md", tmp_path)
    write(tmp_path / "solution/list.c", model)
    assignment = load_assignment(tmp_path / "cases/lists")
    assert graded(assignment, docker_c, tmp_path / "right", model).score == 10
    wrong = edited(edited(model, "if (!node) return head;", ""), "free(head);", "")
    assert verdicts(graded(assignment, docker_c, tmp_path / "wrong", wrong)) == {
        "no-memory": "crash",
        "three": "leak",
    }


def test_a_returned_node_may_link_back_where_the_models_does(function):
    node = "struct node { int value; struct node *prev, *next; };\n"
    model = node + "struct node *f(struct node *head, int n) { return n ? f(head->next, n - 1) : head; }"
    declare = node + "struct node *f(struct node *head, int n);"
    faults = function(declare, model, [{"head": "1 2 3", "n": 1}, {"head": "1 2 3", "n": 0}])
    assert faults(model) == {}
    assert faults(edited(model, "return n ?", "if (!head->prev) head->prev = head; return n ?")) == {
        "1": "expected the prev of the node that is returned to be NULL"
    }


def test_text_that_the_model_finds_in_an_argument_must_not_be_a_copy(function):
    model = "char *f(const char *text) { return strchr(text, 'b'); }"
    faults = function("char *f(const char *text);", model, [{"text": "abc"}])
    assert faults(model) == {}
    assert faults(edited(model, "strchr(text, 'b')", "strdup(strchr(text, 'b'))")) == {
        "0": "the result must point into what the function was given, but it is a copy"
    }


def test_a_function_that_needs_what_main_sets_goes_to_the_marker(function):
    faults = function("int f(int n);", "int f(int n) { return 2 * n; }", [{"n": 4}])
    needy = "int factor; int f(int n) { return factor * n; }"
    assert faults(needy) == {"0": "expected result to be 8, not 0"}
    assert faults(needy + "int main(void) { factor = 2; }")["0"].startswith("it shares the variable factor")
    assert faults("int n; int f(int n) { return n; } int main(void) { n = 2; }") == {
        "0": "expected result to be 8, not 4"
    }
