"""The keys of assignment.yaml that every language has."""

from fractions import Fraction

from pydantic import Field

from grader.support.schema import Format, Identifier, Identifiers, Names, Points, Section, Share


class CriterionSection(Section):
    """For a marker."""

    id: Identifier
    says: str = ""
    levels: dict[str, Points] = {}
    points: Points | None = Field(
        default=None, description="In place of levels, with the assignment's scale."
    )
    evidence: list[str] = Field(
        default=[], description="In C, rules and the reference's EVIDENCE. In MIPS, cases to record."
    )
    code: Names = Field(default=[], description="The functions and files that the marking desk shows for it.")


class CommonFile(Section):
    """What an assignment has in any language."""

    format: Format
    name: Identifier
    title: str = ""
    submission: Identifiers = Field(min_length=1, description="The file or files that students hand in.")
    model: str | None = Field(None, description="A correct solution, from the course folder.")
    starter: str | None = Field(None, description="What students start from, from the course folder.")
    provided: Names = Field([], description="Staff's files, beside this one. They replace a student's copy.")
    total_points: Points | None = Field(None, description="If given, the parts and rubric must add up to it.")
    release_hidden: bool = False
    rubric: list[CriterionSection] = []
    scale: dict[str, Share] = {
        "Poor": Fraction(0),
        "OK": Fraction(1, 2),
        "Good": Fraction(3, 4),
        "Great": Fraction(1),
    }
    parts_on_scale: bool = Field(False, description="Lowers each part's score to a level of the scale.")
    crash_cap: Share | None = Field(None, description="The most for a part that crashes or does not stop.")
    unbuilt_cap: Share | None = Field(
        None, description="The most for work that does not compile or assemble."
    )
    late_per_day: Share | None = Field(None, description="The default for a policy's late.per_day.")
