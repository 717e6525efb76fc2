"""A bad submission costs only its author, on every engine."""

import pytest

from grader.results.json_file import read_json
from tests.helpers import COURSE, TINY, edited, grader, write

MACROS = ".macro m0\nnop\n.end_macro\n" + "".join(
    f".macro m{level}\n{f'm{level - 1}{chr(10)}' * 10}.end_macro\n" for level in range(1, 10)
)


def in_clamp(code):
    return edited(TINY, "clamp:\n", f"clamp:\n{code}\n".replace(" ; ", "\n"))


# Real MARS takes its ten seconds over each of the two that never finish assembling.
@pytest.mark.parametrize(
    "name", ["builtin", *(pytest.param(name, marks=pytest.mark.long) for name in ("mars", "docker"))]
)
def test_bad_programs_cost_only_their_authors(name, request, tmp_path):
    engine = request.getfixturevalue(f"{name}_engine")
    secret = write(tmp_path / "secret.asm", "the host's own words")
    reads = f'.data ; s: .asciiz "{secret.as_posix()}" ; .text ; la $a0, s ; li $a1, 0 ; li $v0, 13 ; syscall'
    reads += (
        " ; move $a0, $v0 ; la $a1, s ; li $a2, 30 ; li $v0, 14 ; syscall ; la $a0, s ; li $v0, 4 ; syscall"
    )
    programs = {
        "prints": (in_clamp("li $v0, 1 ; syscall ; j clamp"), "limit"),
        "allocates": (in_clamp("li $a0, 65536 ; li $v0, 9 ; syscall ; j clamp"), "crash"),
        "recurses": (in_clamp("addi $sp, $sp, -32000 ; sw $ra, 0($sp) ; jal clamp"), "crash"),
        "sleeps": (in_clamp("li $a0, 2000000000 ; li $v0, 32 ; syscall ; j clamp"), "limit"),
        "waits": (in_clamp("li $v0, 5 ; syscall"), "crash"),
        "reads": (in_clamp(f"{reads} ; jr $ra"), None),
        "includes": (f'.include "{secret.as_posix()}"\n{TINY}', "assembly"),
        "declares": (f"{TINY}.data\n.word 0:100000000", "assembly"),
        "explodes": (f"{MACROS}{TINY}m9", "assembly"),
    }
    for name, (text, _) in programs.items():
        write(tmp_path / "in" / name / "tiny.asm", text)
    write(tmp_path / "in/zoe.asm", TINY)
    write(tmp_path / "in/junk.asm", bytes(range(256)) * 99)
    with (tmp_path / "in/huge.asm").open("wb") as stream:
        stream.truncate(100_000_000)

    done = grader("grade", "in", "--assignment", COURSE, "--engine", engine.info.name, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    results = {result.id: result for result in read_json(tmp_path / "reports/results.json").submissions}
    assert [results[name].score for name in ("zoe", "junk", "huge")] == [10, None, None]
    for name, (_, kind) in programs.items():
        assert results[name].parts[0].score == 0
        assert kind is None or results[name].parts[0].cases[0].findings[0].kind == kind, name
    assert "own words" not in (tmp_path / "reports/results.json").read_text()
