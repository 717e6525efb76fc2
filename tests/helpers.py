import csv
import io
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from grader.app.examine import check_one
from grader.mips import machine
from grader.mips.files import WantedFile
from grader.mips.includes import expand_includes
from grader.mips.job import Job, Program
from grader.mips.memory_map import DEFAULT
from grader.sandbox.engine import EngineInfo
from grader.support.words import signed

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "submissions" / "spider"
COURSE = ROOT / "tests" / "course"
MODEL = (SAMPLES / "model-solution" / "hwk5.asm").read_text(encoding="utf-8")
TINY = (COURSE / "tiny.asm").read_text(encoding="utf-8")
WANTED = WantedFile("tiny.asm", ("clamp", "label_point"))


def command(*arguments):
    return [sys.executable, "-m", "grader", *map(str, arguments)]


def grader(*arguments, cwd=ROOT, env=None, stdin=""):
    environment = {**os.environ, "COLUMNS": "80", "PYTHONIOENCODING": "utf-8", **(env or {})}
    done = subprocess.run(
        command(*arguments), cwd=cwd, env=environment, input=stdin, capture_output=True, encoding="utf-8"
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def edited(text, old, new):
    assert text.count(old) == 1, f"{old!r} occurs {text.count(old)} times"
    return text.replace(old, new)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def program(text, functions=("f",), **other_files):
    """Lines may be separated by ` ; `, to keep a small program on one line."""
    files = {"main.asm": text.replace(" ; ", "\n"), **other_files}
    return Program((expand_includes("main.asm", files.get),), tuple(functions))


def job(entry="f", registers=None, **options):
    values = {"$gp": DEFAULT.global_pointer, "$sp": DEFAULT.stack_pointer, **(registers or {})}
    values.setdefault("$ra", machine.RETURN_ADDRESS if entry else 0)
    return Job(entry, (*(values.get(name, 0) for name in machine.REGISTER_NAMES), 0, 0), **options)


def register(dump, name):
    return signed(dump.registers[machine.REGISTER_NUMBERS[name]])


def findings_of(result):
    cases = (finding for part in result.parts for case in part.cases for finding in case.findings)
    return [*result.findings, *(finding for part in result.parts for finding in part.findings), *cases]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(files, mode="w:gz"):
    """A name may be a TarInfo, for a link."""
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=mode) as archive:
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(name) if isinstance(name, str) else name
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def grade_submission(assignment, submission, worker):
    """Its scored result, with hidden cases in full."""
    return check_one(assignment, submission, EngineInfo("test"), worker).submissions[0]
