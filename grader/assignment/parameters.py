"""How an assignment's parameters reach its reference."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_VALUES: ContextVar[Mapping[str, int]] = ContextVar("parameters")


def parameter(name: str, default: int) -> int:
    """The assignment's value, or `default` if it has none. Call it as the reference is imported."""
    return _VALUES.get({}).get(name, default)


@contextmanager
def given_parameters(values: Mapping[str, int]) -> Iterator[None]:
    """While this is entered, `parameter` gives these values."""
    token = _VALUES.set(values)
    try:
        yield
    finally:
        _VALUES.reset(token)
