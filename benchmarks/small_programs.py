"""A class of small programs in C, and the least that could grade it in Docker."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.c.runner.container import image_name

STUDENTS, TESTS = 60, 8
_PROGRAM = """#include <stdio.h>
int main(void) {{
    int number, total_{student} = {start};
    while (scanf("%d", &number) == 1) total_{student} += number;
    printf("%d\\n", total_{student});
    return 0;
}}
"""
_BY_HAND = """cd /tmp && gcc /work/total.c -o total -lm &&
for input in /tests/*.in; do timeout 2 ./total < $input | cmp -s - ${input%.in}.out; done; true"""


def write_course(folder: Path) -> None:
    """With `model`, `tests` and `class` in it. One student in three is wrong in every test."""
    files = {"model/total.c": _PROGRAM.format(student="", start=0)}
    for test in range(TESTS):
        files[f"tests/{test}.in"] = " ".join(map(str, range(test + 1)))
        files[f"tests/{test}.out"] = f"{sum(range(test + 1))}\n"
    for student in range(STUDENTS):
        files[f"class/student-{student}/total.c"] = _PROGRAM.format(
            student=student, start=int(student % 3 == 0)
        )
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def bare_seconds(folder: Path, cores: int) -> float:
    """For one `docker run` for each student, which compiles the program and compares its outputs."""

    def run(work: Path) -> None:
        mounts = [f"--volume={work}:/work:ro", f"--volume={folder / 'tests'}:/tests:ro"]
        options = ["--rm", "--network=none", "--entrypoint=sh", *mounts]
        subprocess.run(["docker", "run", *options, image_name(), "-c", _BY_HAND], check=True)

    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(run, (folder / "class").iterdir()))
    return time.perf_counter() - start
