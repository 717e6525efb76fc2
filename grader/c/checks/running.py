"""A run of the student's own main."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from grader.c.building.builder import Recipe
from grader.c.checks.allocations import Failing, judge_each_run, launch_failing
from grader.c.checks.base import Answer, Check, NamedCheck, Question, Shown
from grader.c.checks.conversation import Conversation
from grader.c.checks.effects import Effects, effects_of
from grader.c.launcher import Launch, Launcher
from grader.c.memory.tools import Scrutiny
from grader.c.run import Inputs
from grader.c.source import Source


@dataclass(frozen=True)
class Trial:
    """What a case says of its run, whatever it is that runs."""

    inputs: Inputs
    effects: Effects
    checks_memory: bool = False
    failing: Failing = None
    conversation: Conversation | None = None

    @property
    def for_model(self) -> Inputs:
        """Nobody knows yet which files it will write."""
        return replace(self.inputs, collects_all=True)

    @property
    def for_student(self) -> Inputs:
        """Only the expected files come back."""
        return replace(self.inputs, collect=tuple(self.effects.files))

    def completed(self, answer: Answer) -> "Trial":
        """With the effects that the model solution has."""
        return replace(self, effects=self.effects.completed(answer))

    def judge(self, launch: Launch) -> None:
        """For a run that has no fault."""
        if self.conversation:
            must_end = self.checks_memory or self.effects.exit_code is not None
            self.conversation.judge(launch.run, "case" in self.effects.compare.split(), must_end)
        self.effects.judge(launch)


@dataclass(frozen=True)
class RunCheck(Check, Question):
    """It fails a crash or a limit, and compares whatever is expected."""

    trial: Trial

    def ask(self, model: Launcher) -> Answer:
        """Where an allocation fails, what has been printed by then depends on the order of the others."""
        trial = self.trial
        launch = launch_failing(model, Recipe(), trial.for_model, trial.failing)
        model.examine(launch, Scrutiny())
        answer = effects_of(launch, trial.inputs)
        if trial.failing or (trial.conversation and trial.conversation.has_waits):
            del answer["stdout"], answer["files"]
        if launch.run.is_waiting or not _chooses_its_status(model.builder.source):
            del answer["exit_code"]
        return answer

    @staticmethod
    def settle(answers: Iterable[Answer]) -> list[Answer]:
        """A status is judged only if the model ever fails.

        If it has just one status for that, a hand-out seldom says which, so any will do.
        """
        answers = list(answers)
        failures = {answer.get("exit_code") for answer in answers} - {None, 0}
        settled = []
        for answer in map(dict, answers):
            if not failures:
                answer.pop("exit_code", None)
            elif len(failures) == 1 and answer.get("exit_code"):
                answer["exit_code"] = "failure"
            settled.append(answer)
        return settled

    def checks(self, answer: Answer) -> list[NamedCheck]:
        """There is one."""
        return [NamedCheck(RunCheck(self.trial.completed(answer)))]

    def judge(self, launcher: Launcher) -> None:
        """A fault of memory comes first, since it may be why the output is wrong."""
        trial = self.trial

        def judge_run(launch: Launch) -> None:
            launcher.examine(launch, Scrutiny(trial.checks_memory, trial.checks_memory))
            trial.judge(launch)

        judge_each_run(launcher, Recipe(), trial.for_student, trial.failing, judge_run)

    def shown(self) -> Shown:
        """The expected output."""
        return Shown(expected=self.trial.effects.drawings())


def _chooses_its_status(source: Source) -> bool:
    """That of a `void main` is whatever a register last held."""
    for main in source.named("main"):
        if main.returns == "void" or not (main.returns_a_value or source.calls_to(["exit"])):
            return False
    return True
