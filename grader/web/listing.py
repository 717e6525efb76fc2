"""A file as highlighted lines."""

from functools import cache, lru_cache

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name

from grader.app.languages import reading_for
from grader.support.text import printable

_MOST_CHARACTERS_COLOURED = 200_000
_FORMATTER = HtmlFormatter(nowrap=True)


@cache
def _lexer(name: str) -> Lexer:
    return get_lexer_by_name(name, stripnl=False, tabsize=4)


@lru_cache(maxsize=64)
def highlighted(file: str, text: str) -> list[Markup]:
    """One item for each line."""
    text, reading = printable(text).removesuffix("\n"), reading_for(file)
    if not reading or len(text) > _MOST_CHARACTERS_COLOURED:
        return [escape(line.expandtabs(4)) for line in text.split("\n")]
    html = highlight(f"{text}\n", _lexer(reading.highlighter), _FORMATTER)
    return list(map(Markup, html.removesuffix("\n").split("\n")))
