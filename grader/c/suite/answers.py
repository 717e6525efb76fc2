"""Gets what each case expects from the model solution, or from the file in which an export keeps that."""

import json
import platform
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from grader.assignment.remembered import Remembered
from grader.c.checks.base import Answer, Refusal
from grader.c.checks.python import PythonCheck
from grader.c.files import wanted_under
from grader.c.launcher import Launcher
from grader.c.runner.select import choose_engine
from grader.c.runner.worker import NativeWorker
from grader.c.settings import Settings
from grader.c.suite.model import Draft, settings_of
from grader.c.suite.parts import WrittenPart
from grader.c.verdicts import Verdict
from grader.c.work import Work
from grader.intake.entries import NotGradableError
from grader.results.model import Kind
from grader.sandbox.engine import Engine, EngineRequest
from grader.support.digests import digest
from grader.support.document import Document
from grader.support.errors import AssignmentError, EngineError
from grader.support.text import one_line

ANSWERS_FILE = "expected.json"
_FORMAT = 1
_STATED = ("stdout", "stderr", "exit_code")


def saved(answers: Mapping[str, Answer]) -> bytes:
    """By the ids of their cases as those are written."""
    return json.dumps({"format": _FORMAT, "answers": answers}, separators=(",", ":")).encode()


def read_saved(path: Path) -> dict[str, Answer]:
    """Raises AssignmentError if the file is damaged or too new."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        content = json.loads(path.read_bytes())
        if content["format"] == _FORMAT:
            return dict(content["answers"])
    raise AssignmentError(f"{path} is damaged, or from a newer grader. Export it again")


def parts_for_model(parts: Sequence[WrittenPart]) -> list[WrittenPart]:
    """An assignment may have a model solution just to try its exports, and say itself what it expects."""
    sections = [draft.section for part in parts for draft in part.drafts]
    says_itself = any(one.check != "runs" or not one.given.keys().isdisjoint(_STATED) for one in sections)
    says_itself = says_itself or all("valgrind" in one.given for one in sections)
    return [part for part in parts if not says_itself or _asks_for_model(part)]


def _asks_for_model(part: WrittenPart) -> bool:
    is_library = any(draft.question.library for draft in part.drafts)
    return bool(part.section.program or is_library or any(draft.section.expect for draft in part.drafts))


class Model:
    """It is run only for answers that are not remembered, and then judged by them like any other solution."""

    def __init__(self, document: Document, path: Path, settings: Settings, drivers: Sequence[str]) -> None:
        self._document, self._settings = document, settings
        if not path.exists():
            raise document.error(["model"], f"there is no model solution at {path}")
        try:
            self._sources = wanted_under(settings, drivers).read_own(path)
        except NotGradableError as error:
            raise document.error(["model"], f"the model solution cannot be used: {error}") from None
        self._remembered = Remembered(document.path.parent)

    def answers(self, parts: Sequence[WrittenPart], declare: str) -> dict[str, Answer]:
        """By the ids of their drafts. Raises AssignmentError at a case that the model solution fails."""
        files = {name: digest(content.hex()) for name, content in self._sources.originals.items()}
        shared = digest(files, vars(self._settings), declare)
        answers: dict[str, Answer] = {}
        with closing(self):
            for part in parts:
                drafts = [draft for draft in part.drafts if not isinstance(draft.question, PythonCheck)]
                written = [(draft.section.given, draft.section.expect, draft.contents) for draft in drafts]
                question = (shared, part.section.id, settings_of(part.section, part.driver_files), written)
                if (found := self._remembered.get(*question)) is None:
                    found = self._ask(part, drafts)
                    self._remembered.put(found, *question)
                answers |= {draft.section.id: answer for draft, answer in zip(drafts, found, strict=True)}
        self._remembered.save()
        return answers

    def close(self) -> None:
        """Its sandbox, if it has needed one."""
        if "_worker" in vars(self):
            self._worker.close()

    @cached_property
    def _worker(self) -> NativeWorker:
        return _engine().start()

    @cached_property
    def _work(self) -> Work:
        try:
            return Work(self._settings, self._sources, self._worker)
        except NotGradableError as error:
            raise self._document.error(["model"], f"the model solution cannot be used: {error}") from None

    def _ask(self, part: WrittenPart, drafts: Sequence[Draft]) -> list[Answer]:
        if not drafts:
            return []
        answers = []
        for draft in drafts:
            with _refusing(draft):
                answers.append(draft.question.ask(self._launcher(part, draft)))
        # As a later load will have them.
        settled: list[Answer] = json.loads(json.dumps(drafts[0].question.settle(answers)))
        for draft, answer in zip(drafts, settled, strict=True):
            launcher = self._launcher(part, draft)
            launcher.forget_runs()
            with _refusing(draft):
                for named in draft.question.checks(answer):
                    named.check.judge(launcher)
        return settled

    def _launcher(self, part: WrittenPart, draft: Draft) -> Launcher:
        return self._work.launcher(part.section.program or part.section.file, draft.question.library)


@contextmanager
def _refusing(draft: Draft) -> Iterator[None]:
    lead = f"the model solution fails '{draft.section.id}'"
    try:
        yield
    except Refusal as refusal:
        raise draft.error(f"{lead}: {refusal}") from None
    except Verdict as verdict:
        place = f"{verdict.at.file}:{verdict.at.line}: " if verdict.at else ""
        advice = "Mend it, or the case"
        if verdict.kind is Kind.BUILD:
            advice = "Mend it, or the assignment's `flags`, `libraries` or `provided`"
        if (
            verdict.kind is Kind.WRONG_OUTPUT
            and not draft.section.expect
            and "stdout" not in draft.section.given
        ):
            advice += ". If it prints something else each time, such as an address, no student could match it"
        raise draft.error(one_line(f"{lead}: {place}{verdict}") + f"\n  {advice}") from None


def _engine() -> Engine[NativeWorker]:
    """Students' programs have the GNU C library, and another has other random numbers, for one."""
    if platform.libc_ver()[0] != "glibc" or not shutil.which("gcc"):
        with suppress(EngineError):
            return choose_engine(EngineRequest("docker"), say=lambda text: None)
    return choose_engine(EngineRequest(is_own_work=True), say=lambda text: None)
