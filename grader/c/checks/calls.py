"""Finds out from the model solution what a call of a declared function must do."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from grader.c.checks.allocations import launch_failing
from grader.c.checks.base import Answer, Library, NamedCheck, Question, Refusal
from grader.c.checks.calling import GARBAGE, CallCheck
from grader.c.checks.effects import effects_of
from grader.c.declared.differences import broken_parts, difference, without_garbage, without_spare_room
from grader.c.declared.report import ELSEWHERE, NO_LENGTH, UNENDED, Aftermath
from grader.c.declared.signature import RESULT
from grader.c.declared.tokens import Fate
from grader.c.launcher import Launch, Launcher
from grader.c.run import REPORT
from grader.c.verdicts import Verdict, Wrong
from grader.layout.containers import Array
from grader.layout.linked_list import Chain
from grader.layout.pointers import Pointer
from grader.layout.raw import UNSET, Raw
from grader.layout.strings import String
from grader.layout.tree import Tree

_ADVICE = {
    NO_LENGTH: "Declare it with [[length(NAME)]]",
    ELSEWHERE: "For a new array, declare it with [[length(NAME)]]",
    UNENDED: "Store one, or declare it [[fixed]] if it is to have none",
}


class CallQuestion(Question):
    """`stated` has the values that the case expects, by name."""

    def __init__(self, draft: CallCheck, stated: Mapping[str, Raw]) -> None:
        self._draft, self._stated = draft, stated
        signature = draft.signature
        self.library = Library(frozenset((signature.name, *signature.variables)))

    def ask(self, model: Launcher) -> Answer:
        """It is run with two kinds of garbage, to see what it sets."""
        draft = self._with_fates(model)
        (launch, first), (_, second) = (_call(draft, model, garbage) for garbage in GARBAGE)
        answer = effects_of(launch, draft.inputs()) | {"fates": dict(draft.fates)}
        answer["files"].pop(REPORT, None)
        if draft.trial.failing:
            del answer["stdout"], answer["files"]
        if not first.has_returned:
            return answer
        del answer["exit_code"]
        values = {name: self._settled(name, first, second) for name in first.after}
        answer["values"] = {name: raw for name, raw in values.items() if name in (RESULT, *draft.changes)}
        answer["is_fresh"] = self._is_fresh(draft, first)
        traits = {"is_borrowed": _is_borrowed(draft, first), "is_inner": first.is_inner}
        return answer | {name: True for name, holds in traits.items() if holds}

    def _with_fates(self, model: Launcher) -> CallCheck:
        """A list or a tree may be used up for one that is returned, unless the model only copies it."""
        draft = self._draft
        if not (handed_over := _handed_over(draft)):
            return draft
        with suppress(Wrong):
            _, aftermath = _call(draft, model, GARBAGE[0])
            is_intact = all(aftermath.after.get(name) == aftermath.before[name] for name in handed_over)
            if (
                is_intact
                and aftermath.after.get(RESULT)
                and not aftermath.shared
                and any(map(draft.given.get, handed_over))
            ):
                return draft
        dropped = replace(draft, fates={**draft.fates, **dict.fromkeys(handed_over, Fate.DROPPED)})
        with suppress(Verdict):
            replace(dropped, is_inner=True).judge(model)
            return dropped
        return replace(draft, fates={**draft.fates, **dict.fromkeys(handed_over, Fate.UNREAD)})

    def _settled(self, name: str, first: Aftermath, second: Aftermath) -> Raw:
        layout = self._draft.signature.layouts[name]
        if name not in (RESULT, *self._draft.changes):
            if changed := difference(layout, first.before[name], first.after[name], name):
                advice = "List it under the part's `changes` or `may_change`"
                advice += ", or declare it [[freed]]" * (name in self._draft.signature.arguments)
                raise Refusal(f"it changes {name}: {changed}. {advice}")
            return None
        raw = without_garbage(first.after[name], second.after.get(name), GARBAGE)
        if name == RESULT and raw == UNSET:
            raise Refusal("it returns memory that is not set. Mend it, or give what it reads")
        for broken in broken_parts(raw):
            raise Refusal(
                f"it leaves {name}, or a part of it, {broken.why}. {_ADVICE.get(broken, 'Mend it')}"
            )
        if other := difference(layout, raw, second.after.get(name), name):
            raise Refusal(
                f"its answer depends on memory that is not set: {other}. Mend it, or give what it reads"
            )
        if (isinstance(layout, Pointer) and isinstance(layout.target, Array)) or isinstance(layout, Array):
            raw = without_spare_room(raw)
        if name in self._stated and (other := difference(layout, raw, self._stated[name], name)):
            raise Refusal(f"it disagrees with the case, since it {other}. Correct one of them")
        return raw

    def _is_fresh(self, draft: CallCheck, aftermath: Aftermath) -> bool:
        """It can be told only if no given block may have been freed, and its address used again."""
        result = draft.signature.result
        if not result or result.member.attributes.is_const or draft.changes or draft.fates:
            return False
        return bool(aftermath.after[RESULT]) and not aftermath.shared

    @staticmethod
    def settle(answers: Iterable[Answer]) -> list[Answer]:
        """If the model solution never prints, a student's own messages do no harm."""
        answers = list(answers)
        if any(answer.get("stdout") for answer in answers):
            return answers
        return [{key: answer[key] for key in answer if key != "stdout"} for answer in answers]

    def checks(self, answer: Answer) -> list[NamedCheck]:
        """Without a model solution, the case must state all that is judged."""
        draft = self._draft
        if answer:
            trial = draft.trial.completed(answer)
            if trial.effects.exit_code is None and "exit_code" in answer:
                trial = replace(
                    trial, effects=replace(trial.effects, exit_code=answer["exit_code"] and "failure")
                )
            check = replace(draft, trial=trial, fates=answer["fates"], expected=answer.get("values", {}))
            traits = {name: answer.get(name, False) for name in ("is_fresh", "is_borrowed", "is_inner")}
            return [NamedCheck(replace(check, **traits))]

        wanted = [*([RESULT] if draft.signature.result else []), *draft.changes]
        for name in wanted:
            if name not in self._stated and draft.trial.effects.exit_code is None:
                raise Refusal(f"nothing says what {name} should be. Put it under `expect`, or name a `model`")
        expected = {name: self._with_spare_room(name, raw) for name, raw in self._stated.items()}
        fates = {**draft.fates, **dict.fromkeys(_handed_over(draft), Fate.UNREAD)}
        # Only a function that is given the list in another way can mean to return a node inside it.
        return [NamedCheck(replace(draft, expected=expected, fates=fates, is_inner=bool(draft.changes)))]

    def _with_spare_room(self, name: str, raw: Raw) -> Raw:
        layout = self._draft.signature.layouts[name]
        is_buffer = name != RESULT and isinstance(layout, Pointer) and isinstance(layout.target, Array)
        return [*raw, UNSET] if is_buffer and isinstance(raw, list) and name not in self._draft.given else raw


def _call(draft: CallCheck, model: Launcher, garbage: str) -> tuple[Launch, Aftermath]:
    recipe = draft.recipe(model)
    launch = launch_failing(
        model, recipe, replace(draft.inputs(garbage), collects_all=True), draft.trial.failing
    )
    return launch, draft.aftermath(model, recipe.driver, launch)


def _is_borrowed(draft: CallCheck, aftermath: Aftermath) -> bool:
    """Not if a given block may have been freed and its address used again. Any empty text will do."""
    changed = (draft.signature.layouts[name] for name in draft.changes)
    holds_no_blocks = all(isinstance(one, Pointer) and isinstance(one.target, String) for one in changed)
    text = aftermath.after.get(RESULT)
    return holds_no_blocks and not draft.fates and isinstance(text, str) and bool(text and aftermath.shared)


def _handed_over(draft: CallCheck) -> list[str]:
    """The lists or trees of the type that it returns, of which the assignment says nothing else."""
    result = draft.signature.result
    if not result or not isinstance(result.layout, Chain | Tree):
        return []
    return [
        name
        for name, slot in draft.signature.arguments.items()
        if slot.kind == result.kind
        and not slot.member.attributes.is_const
        and name not in (*draft.changes, *draft.fates)
    ]
