"""Blanks out students' names where they have written them, as far as the class list can tell."""

import re
from collections.abc import Callable, Sequence

from grader.app.desk.classroom import Work

Mask = Callable[[str], str]
_SHORTEST = 2


def mask_for(works: Sequence[Work]) -> Mask:
    """One word of a name counts only with its capital, so that a Max keeps his `max`."""
    whole, words = set[str | None](), set[str]()
    for member in (member for work in works for member in work.members):
        whole |= {member.id, member.work_id, member.student, member.name, member.group}
        if receipt := member.receipt:
            whole |= {receipt.lms_id, receipt.email, *receipt.logins}
        if listing := member.listing:
            whole |= {listing.email, *listing.logins}
        for word in re.findall(r"[^\W\d_]+", f"{member.student} {member.name}"):
            words |= {word.capitalize(), word.upper()}
    patterns = [f"(?i:{re.escape(name)})" for name in _longest_first(whole)]
    patterns += map(re.escape, _longest_first({*words}))
    if not patterns:
        return str
    pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_])")
    return lambda text: pattern.sub("\u2592" * 3, text)


def _longest_first(names: set[str | None]) -> list[str]:
    return sorted((name for name in names if name and len(name) >= _SHORTEST), key=len, reverse=True)
