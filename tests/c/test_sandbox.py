"""A bad C program costs only its case, and reaches nothing of the grader's."""

import os
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from grader.c.runner.worker import Command
from grader.intake.folder import own_submission
from tests.c.course import TOTAL, course_with, documented_course, graded, in_main, verdicts
from tests.helpers import grade_submission, grader, write

FILL = 'char name[20]; static char block[1 << 20]; for (int n = 0;; n++) { sprintf(name, "%s%d", PLACE, n); '
FILL += 'FILE *file = fopen(name, "w"); if (!file || !fwrite(block, sizeof block, 1, file)) abort();'
FILL += " fclose(file); }"
HOGS = {
    "forks": ("for (;;) fork();", "limit"),
    "prints": ('for (;;) puts("again");', "limit"),
    "reads": ("while (getchar() != 'q');", "limit"),
    "waits": ("pause();", "limit"),
    "allocates": ("for (;;) memset(malloc(1 << 24), 1, 1 << 24);", "crash"),
    "recurses": ("main(argc, argv);", "crash"),
    "fills": (FILL.replace("PLACE", '""'), "limit crash"),
    "litters": (FILL.replace("PLACE", '"/tmp/"'), "crash"),
    "hides": (
        'if (!fork()) { setsid(); pause(); } system("mkdir -p a/b; chmod 0 a/b a ."); return 1;',
        "return-value",
    ),
}
QUICK = ("forks", "prints", "allocates", "fills")


@pytest.fixture
def as_root(local_c):
    return local_c if local_c.changes_user else pytest.skip("needs root, to change user")


@pytest.mark.parametrize(
    ("engine_name", "names"),
    [
        ("docker_c", QUICK),
        pytest.param("docker_c", list(HOGS), marks=pytest.mark.long),
        pytest.param("as_root", [name for name in HOGS if name != "litters"], marks=pytest.mark.long),
    ],
)
def test_a_bad_program_costs_only_its_case(engine_name, names, request, tmp_path):
    body = "\n".join(f'if (!strcmp(argv[1], "{name}")) {{ {HOGS[name][0]} }}' for name in names)
    # The case after each needs a process, memory and the disk.
    body += '\nreturn system("head -c 9000000 /dev/zero > file") != 0;'
    ids = [id_ for name in names for id_ in (name, f"after-{name}")]
    assignment = course_with(tmp_path, {id_: {"arguments": [id_], "exit_code": 0} for id_ in ids})
    found = verdicts(
        graded(assignment, request.getfixturevalue(engine_name), tmp_path / "work", in_main(body))
    )
    assert list(found) == list(names)
    assert not {name: kind for name, kind in found.items() if kind not in HOGS[name][1].split()}


def test_the_build_is_inside_the_container(docker_c, tmp_path):
    with tempfile.NamedTemporaryFile("w", suffix=".h") as header:
        header.write("\n")
        header.flush()
        Path(header.name).chmod(0o644)
        source = f'#include "{header.name}"\n{TOTAL}'
        result = graded(course_with(tmp_path, {"a": {}}), docker_c, tmp_path / "work", source)
    assert "No such file" in result.findings[0].message


def test_the_container_is_locked_down_and_fresh_for_each_submission(docker_c, tmp_path):
    body = 'return system("cat /etc/hostname; id -u; ls /sys/class/net | grep eth; touch /x; kill -9 1");'
    assignment, names = course_with(tmp_path, {"a": {"stdout": ""}}), set()
    with closing(docker_c.start()) as worker:
        for _ in range(2):
            result = grade_submission(
                assignment, own_submission(write(tmp_path / "a.c", in_main(body))), worker
            )
            shown = result.parts[0].cases[0].actual
            name, user = ("".join(cell.text for cell in line) for line in shown["stdout"].groups[:2])
            names.add(name)
            assert user.strip() == "65534"
            assert "eth" not in str(shown["stdout"])
    assert len(names) == 2


def test_without_docker_grading_is_refused_unless_asked_for(local_c, tmp_path):
    documented_course(tmp_path)
    write(tmp_path / "in/ada.c", TOTAL)
    env = {"DOCKER_HOST": f"unix://{tmp_path}/none"}
    refused = grader("grade", "in", cwd=tmp_path, env=env)
    assert (refused.returncode, "--no-sandbox" in refused.stderr) == (3, True)
    assert not (tmp_path / "reports/results.json").exists()
    assert grader("grade", "in", "--no-sandbox", cwd=tmp_path, env=env).returncode == 0
    assert "ada,ada,graded,10,10" in (tmp_path / "reports/scores.csv").read_text()


def test_as_root_a_program_cannot_reach_what_is_closed_and_is_warned_of_the_rest(as_root):
    with tempfile.TemporaryDirectory() as name, closing(as_root.start()) as worker:
        folder, said = Path(name), []
        write(folder / "cases.yaml", "expected")
        attempt = Command(["sh", "-c", f"cat {folder}/cases.yaml; echo 100 > {folder}/results.json"])
        for mode, seen in ((0o700, b""), (0o777, b"expected")):
            folder.chmod(mode)
            as_root.warn_of_reach([folder], said.append)
            assert worker.run(attempt).stdout == seen
            assert (folder / "results.json").exists() == bool(said) == bool(seen)
        user = int(worker.run(Command(["id", "-u"])).stdout)
        worker.run(Command(["sh", "-c", "setsid sleep 100 &"]))
        assert user != os.geteuid()
        assert not subprocess.run(
            ["find", "/proc", "-maxdepth", "1", "-uid", str(user)], capture_output=True
        ).stdout
