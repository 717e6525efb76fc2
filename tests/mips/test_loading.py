"""Loading assignments: every mistake gets its file, line and cause."""

import re
import shutil

import pytest

from grader.app.assignments import load_assignment
from grader.support.errors import AssignmentError
from tests.helpers import ROOT, edited, write


def spoil(course, name, old, new):
    path = course / "cases" / "tiny" / name
    write(path, edited(path.read_text(encoding="utf-8"), old, new))
    with pytest.raises(AssignmentError) as refusal:
        load_assignment(path.parent)
    return str(refusal.value).removeprefix(str(path.parent))[1:]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    points: 6", "    pionts: 6", "14: unknown key 'pionts'. Did you mean 'points'?"),
        ("    points: 6", "    points: six", "14: points: expected a plain number"),
        ("    points: 6", "    points: nan", "14: points: expected"),
        ("    points: 6", "    points: 6\n    points: 7", "15: 'points' is already given on line 14"),
        ("    points: 6\n", "", "13: 'points' is missing"),
        ("    points: 6", "\tpoints: 6", "14: this line is indented with a tab"),
        ("  instructions:", "  instruction:", "6: unknown key 'instruction'. Did you mean 'instructions'?"),
        ("cost: 10%", "cost: 0.1", "11: cost: expected a percentage"),
        ("[.data]", "[data]", "10: directives: 'data' is not a directive. Did you mean '.data'?"),
        ("directives: [.data]", "labels: [main __*]", "10: labels: 'main __*' cannot match a label"),
        ("5000", "0170", "6: instructions: expected a plain number"),
        ("[values]", "[values]\n    calls: [clamp]", "17: a part cannot be required to call itself"),
        ("[point]", "[point, name]", "20: the reference changes 'name' in no case"),
        ("format: 1", "format: 1\npreserved_registers: [$2]", "2: label_point returns a result in $v0"),
        ("    directives: [.data]\n", "", "8: this rule bans nothing"),
        ("id: clamp", "id: clomp", "13: the reference has no function 'clomp'. Did you mean 'clamp'?"),
        ("id: label_point", "id: clamp", "17: 'clamp' is listed twice"),
        ("[values]", "[value]", "16: clamp has no argument 'value' in memory. Did you mean 'values'?"),
        ("clamp.yaml", "clamp.yml", "15: there is no file 'clamp.yml'. Did you mean 'clamp.yaml'?"),
        ("reference: tiny", "reference: tinny", "3: there is no reference/tinny/__init__.py"),
        ("format: 1", "```yaml\nformat: 1", "1: this line is a Markdown fence"),
        ("format: 1", "format: 2", "1: format 2 is newer than this grader"),
        ("format: 1", "format: 1\ntotal_points: 100", "2: the parts add up to 10 points, not 100"),
        (
            "format: 1",
            "format: 1\ncosts: {stray_write: 5%}",
            "2: unknown key 'stray_write'. Did you mean 'stray-write'?",
        ),
        ("name: tiny", "name: !!python/object/apply:os.getcwd []", "2: tags are not supported"),
        ("name: tiny", "name: *other", "2: *other has no &other before it"),
        ("name: tiny", "name: ti\x01ny", "2: YAML does not allow the character 0x1"),
        ("name: tiny", "name: tiny\n---", "3: a second YAML document"),
        ("name: tiny", "name: " + "[" * 40 + "]" * 40, "2: this is nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_the_assignment(course, old, new, message):
    assert spoil(course, "assignment.yaml", old, new).startswith(f"assignment.yaml:{message}")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("length: 3}", "lenght: 3}", "5: unknown key 'lenght'. Did you mean 'length'?"),
        (", length: 3}", "}", "5: 'nothing-too-large' does not give 'length'"),
        ("length: 3}", "length: 4}", "5: 'nothing-too-large' is not a fair case: length must be"),
        ("limit: 10", "limit: 010", "2: limit: '010' could be octal or decimal"),
        ("limit: 10", "limit: 1:30", "2: limit: expected a whole number"),
        ("limit: 10", "limit: no", "2: limit: expected a whole number"),
        ("limit: 10", "limit:", "2: limit: expected a whole number"),
        ("limit: 10", "limit: 4294967296", "2: limit: 4294967296 does not fit in 32 bits"),
        (
            "values: 4 10",
            "values: 4 11",
            "8: the case expects values to be '4 11', but the reference gives '4 10'",
        ),
        ("values: 4 10", "v0: 1", "8: unknown key 'v0'"),
        ("id: one-too-large", "id: secret-name", "9: another case has the id 'secret-name'"),
        ("hidden: true", "hiden: true", "11: unknown key 'hiden'. Did you mean 'hidden'?"),
        ("[4, 11], length: 2}", "[4, 11, length: 2}", "7: this is not valid YAML"),
    ],
)
def test_a_mistake_in_a_case(course, old, new, message):
    assert spoil(course, "clamp.yaml", old, new).startswith(f"clamp.yaml:{message}")


def test_a_change_that_the_part_does_not_allow(course):
    assert "the reference changes 'values'" in spoil(course, "assignment.yaml", "    changes: [values]\n", "")


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("1 // 0", r"label_point.yaml:2: the reference failed here: ZeroDivisionError.*__init__.py:\d+"),
        ("(", "SyntaxError"),
        ("exit(0)", "SystemExit"),
    ],
)
def test_a_fault_in_the_reference(course, new, message):
    path = course / "reference/tiny/__init__.py"
    write(path, edited(path.read_text(encoding="utf-8"), "ord(name[0])", new))
    with pytest.raises(AssignmentError, match=message):
        load_assignment(course / "cases/tiny")


def test_no_break_spaces_are_spaces(course, tiny):
    path = course / "cases/tiny/clamp.yaml"
    write(path, path.read_text(encoding="utf-8").replace(" ", "\u00a0"))
    assert expectations(load_assignment(path.parent)) == expectations(tiny)


def test_an_array_cannot_grow(course):
    path = course / "reference/tiny/__init__.py"
    write(path, edited(path.read_text(encoding="utf-8"), "values[:] =", "values +="))
    with pytest.raises(AssignmentError, match="changes the size of 'values'"):
        load_assignment(course / "cases/tiny")


def expectations(assignment):
    return [
        (case.id, case.given, case.returns, case.leaves) for part in assignment.parts for case in part.cases
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_assignment_saved_on_windows_is_the_same(spider, tmp_path, encoding):
    folder = shutil.copytree(spider.folder, tmp_path / "copy")
    for path in folder.rglob("*.*"):
        comment = "# café\n" if path.suffix == ".yaml" else ""
        write(path, (comment + path.read_text(encoding="utf-8")).replace("\n", "\r\n").encode(encoding))
    assert expectations(load_assignment(folder)) == expectations(spider)


def test_the_manuals_assignment_loads(tmp_path):
    blocks = re.findall(
        r"```(?:yaml|python)\n(.*?)```", (ROOT / "docs/assignments.md").read_text("utf-8"), re.DOTALL
    )
    names = ("cases/clamp/assignment.yaml", "cases/clamp/clamp.yaml", "reference/clamp/__init__.py")
    for name, block in zip(names, blocks, strict=True):
        write(tmp_path / name, block)
    assert [case.returns for case in load_assignment(tmp_path / "cases/clamp").parts[0].cases] == [{"v0": 1}]
