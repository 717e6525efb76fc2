"""Released names, signatures and options may grow, but not change."""

from tests.helpers import ROOT
from tests.released.surface import surface

RELEASED = ROOT / "tests/data/a21d1cc/surface.txt"


def test_all_that_was_released_is_still_there():
    released = RELEASED.read_text(encoding="utf-8").splitlines()
    assert len(released) > 150
    assert set(released) - set(surface()) == set()
