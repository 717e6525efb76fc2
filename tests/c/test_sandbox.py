"""A bad C program costs only its case, and reaches nothing of the grader's."""

import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from grader.app.examine import examine
from grader.c.runner.container import options_for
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


@pytest.mark.long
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


@pytest.mark.long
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


KEEPS = """#include <fcntl.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
""" + in_main("""int new = IPC_CREAT | IPC_EXCL | 0600;
    return shmget(4242, 8, new) < 0 || msgget(4242, new) < 0 || semget(4242, 1, new) < 0
        || open("/tmp/grader-test-4242", O_CREAT | O_EXCL, 0600) < 0;""")


@pytest.mark.parametrize("engine_name", ["docker_c", "as_root"])
def test_nothing_outlasts_a_run(engine_name, request, tmp_path):
    assignment = course_with(tmp_path, {id_: {"arguments": [id_], "exit_code": 0} for id_ in "ab"})
    assert verdicts(graded(assignment, request.getfixturevalue(engine_name), tmp_path / "work", KEEPS)) == {}


def test_public_cases_run_before_hidden_ones(local_c, tmp_path):
    hidden = {"check": "runs", "hidden": True}
    assignment, order = course_with(tmp_path, {"a": hidden, "b": {}}), []
    with closing(local_c.start()) as worker:
        work = own_submission(write(tmp_path / "total.c", TOTAL))
        examined = examine(assignment, work, worker, lambda case, result: order.append(case.id))
    assert (order, [case.id for case in examined.parts[0].cases]) == (["b", "a"], ["a", "b"])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for (int n = 0; n < 6; n++) fork(); for (;;);", "still running after 1 s of processor time"),
        (
            "for (int n = 0; n < 7; n++) fork(); memset(malloc(8 << 20), 1, 8 << 20); pause();",
            "limit of memory",
        ),
    ],
)
@pytest.mark.long
def test_many_small_processes_are_stopped_like_one(docker_c, tmp_path, body, message):
    result = graded(course_with(tmp_path, {"a": {}}), docker_c, tmp_path / "work", in_main(body))
    assert message in result.parts[0].cases[0].findings[0].message


@pytest.mark.long
def test_a_pause_of_the_container_costs_nothing(docker_c, docker_client):
    command = Command(["sh", "-c", "sleep 3; echo done"], seconds=1)
    with closing(docker_c.start()) as worker, ThreadPoolExecutor() as threads:
        name = worker.run(Command(["cat", "/etc/hostname"])).stdout.decode().strip()
        running = threads.submit(worker.run, command)
        container = docker_client.containers.get(name)
        while len(container.top()["Processes"]) < 2:
            pass
        container.pause()
        time.sleep(command.wall_seconds + 2)
        container.unpause()
        assert running.result().stdout == b"done\n"


def test_options_that_an_engine_lacks_are_not_asked_of_it():
    assert "nano_cpus" in options_for({}, {"CpuCfsQuota": True})
    podman = options_for({"Components": [{"Name": "Podman Engine"}]}, {"CpuCfsQuota": False})
    assert ("nano_cpus" in podman, "nr_inodes" in podman["tmpfs"]["/tmp"]) == (False, False)
