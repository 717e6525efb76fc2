"""YAML is read as text, or refused with a line."""

import re

import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.support.document import Document
from grader.support.errors import AssignmentError
from tests.helpers import write

texts = st.text(st.characters(codec="utf-8", min_codepoint=32), max_size=8) | st.sampled_from(
    ["0170", "no", "~", "1e3"]
)
trees = st.recursive(
    texts, lambda inner: st.lists(inner) | st.dictionaries(texts.filter("<<".__ne__), inner), max_leaves=12
)


@given(trees)
def test_a_document_reads_back_as_text(tmp_path_factory, tree):
    path = write(tmp_path_factory.getbasetemp() / "tree.yaml", yaml.safe_dump(tree))
    assert Document(path).data == tree


@given(st.text("a: -[]{},&*<\n\t#'\"|!?%", max_size=30))
def test_any_text_is_read_or_refused_with_a_line(tmp_path_factory, text):
    path = write(tmp_path_factory.getbasetemp() / "junk.yaml", text)
    try:
        assert isinstance(Document(path).data, str | list | dict)
    except AssignmentError as error:
        assert re.search(r"junk.yaml:\d+: ", str(error))
