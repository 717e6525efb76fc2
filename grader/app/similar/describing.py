"""Turns submissions into what is compared, on every core."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext

from grader.app.languages import reading_for
from grader.language import Reading
from grader.similarity.corpus import Profile, profile_of
from grader.similarity.telltales import Habits, habits_in
from grader.similarity.traits import Trait, traits_of
from grader.support.errors import GraderError
from grader.support.processes import Pool, can_start_processes

Texts = Mapping[str, str]
Description = tuple[list[Profile], Habits]
_FEWEST_FOR_A_POOL = 40


def traits_in(sources: Texts) -> list[list[Trait]]:
    """In each view, of the files that are in a language."""
    by_language: dict[Reading, dict[str, str]] = defaultdict(dict)
    for file, text in sources.items():
        if reading := reading_for(file):
            by_language[reading][file] = text
    return traits_of([step for reading, own in by_language.items() for step in reading.steps(own)])


def describe(sources: Texts) -> Description:
    """Its code, and its comments."""
    prose = (
        line
        for file, text in sources.items()
        if (reading := reading_for(file))
        for line in reading.prose(text)
    )
    return list(map(profile_of, traits_in(sources))), habits_in(prose)


def describe_all(works: Sequence[Texts], jobs: int, advance: Callable[[], None]) -> list[Description]:
    """In their order."""
    described = {}
    if jobs == 1 or len(works) < _FEWEST_FOR_A_POOL or not can_start_processes():
        for number, sources in enumerate(works):
            described[number] = describe(sources)
            advance()
    else:
        with closing(Pool(nullcontext, jobs)) as pool:
            for (number, _), answer in pool.work_through(_describe_task, deque(enumerate(works))):
                if answer is None:
                    raise GraderError("a process died twice while it read one submission. Try --jobs 1")
                described[number] = answer
                advance()
    return [described[number] for number in range(len(works))]


def _describe_task(_: None, task: tuple[int, Texts]) -> Description:
    return describe(task[1])
