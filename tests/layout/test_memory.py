"""Values to memory and back, with no engine."""

import struct
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.layout import (
    LENGTH,
    LINK,
    Array,
    Buffer,
    Byte,
    Char,
    Double,
    Half,
    LinkedList,
    Pointer,
    String,
    Struct,
    Word,
)
from grader.layout.image import Image
from grader.layout.inspection import Aftermath, Inspection
from grader.mips.job import Store
from grader.mips.suite.call import prepare_call
from grader.support.location import Location

LIST = LinkedList({"head": LINK, "size": LENGTH}, {"next": LINK, "item": Word()})
TABLE = Pointer(Array(Struct(key=Word(), items=Pointer(LIST), name=Pointer(String()))))
unsigned = st.integers(0, 2**32 - 1)
tables = st.lists(
    st.fixed_dictionaries({"key": unsigned, "items": st.lists(unsigned, max_size=4), "name": st.text("abc")}),
    min_size=1,
    max_size=4,
)


def lay_out(table, seed="seed"):
    image = Image(seed, top=0x10400000)
    (root,) = TABLE.store(table, image, "table")
    image.arrange()
    used = [block.address + 4 * index for block in image.blocks for index in range(block.size)]
    return image, root, {address: image.words[(address - image.start) // 4] for address in used}


def inspect(root, words, table, stores):
    stored = {address: Store(word, Location("f", 1)) for address, word in stores.items()}
    run = Aftermath(stored, files={}, heap=range(0), stack=range(0), allocator="malloc")
    memory = Inspection(run, words, lambda address: 0, Image("", top=0))
    return TABLE.inspect_word(memory, root.address, None, table, "table"), memory.take_problems()


@given(tables, st.text(max_size=3))
def test_a_value_reads_back_from_memory(table, seed):
    _, root, words = lay_out(table, seed)
    assert inspect(root, words, table, {}) == (table, [])


@given(tables, st.data())
def test_damaged_memory_is_reported_and_can_be_drawn(table, data):
    _, root, words = lay_out(table)
    addresses = st.sampled_from(sorted(words))
    stores = data.draw(st.dictionaries(addresses, addresses | unsigned | st.just(0), min_size=1, max_size=4))
    actual, problems = inspect(root, words, table, stores)
    assert actual == table or problems
    assert len(TABLE.draw(actual).groups) == len(table)


def test_places_have_names():
    image, root, _ = lay_out([{"key": 1, "items": [5, 6], "name": ""}] * 2)
    node = next(block for block in image.blocks if block.place == "table[1].items[1]")
    assert image.name_of(node.address) == "table[1].items[1].next"
    assert image.name_of(root.address + 12) == "table[1].key"
    assert image.name_of(root.address + 28) == "the word 4 bytes past the end of table"


def test_garbage_depends_on_the_case_alone(spider):
    first, second = spider.parts[0].cases
    job = prepare_call(first, spider.conditions).job
    again = prepare_call(replace(first), spider.conditions).job
    assert (again.registers, again.memory) == (job.registers, job.memory)
    assert prepare_call(second, spider.conditions).job.registers[2] != job.registers[2]


def test_nodes_lie_in_no_order_and_apart(spider):
    (case,) = spider.select((), ["part04-example1"]).parts[0].cases
    blocks = prepare_call(case, spider.conditions).image.blocks
    addresses = [
        next(block.address for block in blocks if block.place == f"deck[{index}]") for index in range(80)
    ]
    assert addresses not in (sorted(addresses), sorted(addresses, reverse=True))
    assert not {address + 8 for address in addresses} & set(addresses)


@pytest.mark.parametrize(
    ("left", "said", "advice"),
    [
        (b"azzzzzz\0", "'azzzzzz'", "It should end with a zero byte at name[1]"),
        (b"bzzzzzz\0", "'bzzzzzz'", ""),
        (b"a\x81\x82\x83\x84\x85\x86\0", r"'a\x81\x82\x83\x84'...", "It needs a zero byte at its end"),
        (b"a" + b"z" * 299, f"'a{'z' * 200}'...", "It needs a zero byte at its end"),
        (bytes(4), "''", ""),
    ],
    ids=["too long", "another", "garbage", "endless", "empty"],
)
def test_a_wrong_string_is_shown_as_it_is(left, said, advice):
    words = dict(zip(range(0, 999, 4), struct.unpack(f"<{len(left) // 4}I", left), strict=False))
    run = Aftermath({}, files={}, heap=range(0), stack=range(0), allocator="malloc")
    memory = Inspection(run, words, lambda address: 0, Image("", top=0))
    String().inspect(memory, 0, "a", "name")
    (problem,) = memory.take_problems()
    assert (problem.fact, problem.advice) == (f"expected name to be 'a', not {said}", advice)


@pytest.mark.parametrize(
    ("item", "written", "value", "empty"),
    [
        (Word(), "7", 7, 0),
        (Char(), "x", "x", "\0"),
        (Double(), "1.5", 1.5, 0.0),
        (Pointer(String()), "hi", "hi", ""),
        (Pointer(String(), nullable=True), "hi", "hi", None),
        (Array(Byte(), 2), "1 2", [1, 2], [0, 0]),
        (
            Struct(id=Half(), name=Buffer(4)),
            {"id": "1", "name": "a"},
            {"id": 1, "name": b"a"},
            {"id": 0, "name": b""},
        ),
    ],
)
def test_any_array_can_be_written_by_index(item, written, value, empty):
    layout = Array(item, 3)
    parsed = layout.parse({"1": written}, Path())
    assert parsed == [empty, value, empty]
    assert layout.size(layout.encode(parsed)) == 3 * item.size(None)
