"""For a program with no one right answer, such as a game of the student's own design."""

from dataclasses import replace

from grader.mips.suite.model import MipsCase
from grader.mips.suite.oracle import Oracle, Values


class NoOracle(Oracle):
    """It expects nothing, so a run passes unless it crashes or reaches a limit."""

    noun = "a part that only runs"

    def may_leave_out(self, name: str) -> bool:
        """A variable can stay as the program has it."""
        return True

    def complete(self, draft: MipsCase, values: Values) -> MipsCase:
        """Any output and any exit code will do."""
        returns = {self.signature.output_name: "", "exit_code": None}
        return replace(draft, returns=returns, may_run_on=bool(draft.script))
