"""Checks what a case states under `expect` against what was worked out."""

from grader.layout.base import Type, draw_value
from grader.layout.containers import Struct
from grader.layout.numbers import Float
from grader.layout.raw import KEPT, UNSET, Raw, as_text, as_word
from grader.layout.strings import UNSET_BYTE
from grader.mips.suite.model import MipsCase
from grader.results.picture import read_picture, spell_colour
from grader.support.output import output_fault
from grader.support.text import shorten


def disagreement(case: MipsCase, name: str, stated: Raw, source: str) -> str | None:
    """None if they agree. `source` is what worked the value out."""
    signature = case.signature
    layout = {**signature.arguments, **signature.results}[name]
    computed = {**case.given, **case.leaves, **case.returns}[name]
    if _agree(layout, stated, computed):
        return None
    if (
        name == signature.output_name
        and isinstance(signature.comparison, str)
        and signature.comparison != "pattern"
    ):
        said, pauses = as_text(stated), case.conversation.pauses
        fault = output_fault(signature.comparison, said, as_text(computed), "its output", (), pauses)
        return fault and f"the case and {source} disagree: {fault}"
    if name in signature.bitmaps and stated and computed:
        ours, theirs = read_picture(as_text(stated)), read_picture(as_text(computed))
        first = ours.differences(theirs)[0]
        said, found = spell_colour(ours.pixels[first]), spell_colour(theirs.pixels[first])
        return f"the case expects {name} to be {said} at {ours.around([first])}, but {source} gives {found}"
    said, found = _first_difference(layout, stated, computed)
    return f"the case expects {name} to be {said}, but {source} gives {found}"


def _agree(layout: Type | None, stated: Raw, computed: Raw) -> bool:
    """Whatever is stated of a part that nothing sets is passed over."""
    if stated == computed or computed in (UNSET, KEPT):
        return True
    if isinstance(layout, Float):
        return layout.matches(as_word(stated), as_word(computed))
    if isinstance(stated, str) and isinstance(computed, str) and len(stated) == len(computed):
        return all(found in (said, UNSET_BYTE) for said, found in zip(stated, computed, strict=True))
    if target := getattr(layout, "target", None):
        return _agree(target, stated, computed)
    if isinstance(layout, Struct) and isinstance(stated, dict) and isinstance(computed, dict):
        return all(_agree(field, stated[name], computed[name]) for name, field in layout.fields.items())
    if isinstance(stated, list) and isinstance(computed, list) and len(stated) <= len(computed):
        item = getattr(layout, "item", None)
        is_nested = any(isinstance(entry, list) for entry in stated) and isinstance(item, Float)
        pairs = zip(stated, computed, strict=False)
        return all(_agree(layout if is_nested else item, *pair) for pair in pairs) and all(
            entry in (UNSET, KEPT) for entry in computed[len(stated) :]
        )
    return False


def _first_difference(layout: Type, stated: Raw, computed: Raw) -> tuple[str, str]:
    ours, theirs = (
        [shorten(" ".join(cell.text for cell in group), 300) for group in draw_value(layout, raw).groups]
        for raw in (stated, computed)
    )
    for index, (left, right) in enumerate(zip(ours, theirs, strict=False)):
        if left != right:
            where = f" at index {index}" if len(ours) > 1 else ""
            return f"'{left}'{where}", f"'{right}'"
    return f"{len(ours)} items long", str(len(theirs))
