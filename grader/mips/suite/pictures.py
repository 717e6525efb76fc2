"""A case's `region` and `checker`, which say how its bitmaps are judged."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from grader.layout.bitmap import PictureChecker
from grader.layout.raw import as_text
from grader.mips.judge.checkers import fault_in_picture
from grader.mips.suite.model import MipsCase
from grader.mips.suite.oracle import Refusal
from grader.mips.suite.schema import CaseSection
from grader.results.picture import Picture, Region, read_picture
from grader.support.errors import suggest

Checkers = Mapping[str, PictureChecker]
NO_CHECKERS: Checkers = MappingProxyType({})


def with_ways_to_judge(case: MipsCase, section: CaseSection, checkers: Checkers) -> MipsCase:
    """For a case that has its expected values. Raises Refusal."""
    if not section.region and not section.checker:
        return case
    names = [name for name in case.signature.bitmaps if name in case.leaves]
    if not names:
        raise Refusal("`region` and `checker` are for a bitmap. List one under the part's `changes`")
    pictures = {name: read_picture(as_text(case.leaves[name])) for name in names}
    if section.region:
        region = Region(**dict(section.region))
        pictures = {name: _narrowed(picture, region, name) for name, picture in pictures.items()}
    case = replace(case, leaves={**case.leaves, **{name: one.as_text() for name, one in pictures.items()}})
    return _with_checker(case, section.checker, checkers, pictures) if section.checker else case


def _narrowed(picture: Picture, region: Region, name: str) -> Picture:
    if region.x + region.width > picture.width or region.y + region.height > picture.height:
        raise Refusal(f"the region, {region}, goes outside {name}, which is {picture.whole}")
    return picture.judging_only(region)


def _with_checker(case: MipsCase, name: str, checkers: Checkers, pictures: Mapping[str, Picture]) -> MipsCase:
    """A mistake in it must show now, and not on some student's picture."""
    if name not in checkers:
        advice = suggest(name, checkers) if checkers else "Name a `reference` that has it"
        raise Refusal(f"there is no '{name}' among the reference's CHECKERS. {advice}")
    case = replace(case, checker=checkers[name])
    for picture in pictures.values():
        if fault := fault_in_picture(case, picture, picture):
            raise Refusal(f"the checker must accept the expected picture, but it says: {fault}")
        fault_in_picture(case, Picture(picture.width, (0,) * len(picture.pixels)), picture)
    return case
