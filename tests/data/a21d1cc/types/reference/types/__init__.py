"""A function for each kind of layout."""

from grader.layout import (
    LINK,
    Array,
    Buffer,
    Byte,
    Cell,
    Chain,
    Char,
    Double,
    Drawing,
    File,
    Float,
    Function,
    Half,
    Matrix,
    Output,
    Pointer,
    String,
    Struct,
    Tree,
    WholeProgram,
    Within,
    Word,
)


def narrow(record):
    record["total"] = record["small"] + record["count"] + record["half"]
    record["small"] = -record["small"] // 2


def copy_text(target, source):
    target[:] = source.encode()
    return target


def duplicate(source):
    return source


def find(text, letter):
    return text.index(letter) if letter in text else None


def scale(values, length, factor):
    values[:] = [value * factor for value in values]
    return sum(values)


def halve(number):
    return number / 2


def corner(grid):
    return grid[0][1]


def reverse(items):
    items.reverse()
    return items


def insert(root, key):
    if root is None:
        return {"key": key, "left": None, "right": None}
    side = "left" if key < root["key"] else "right"
    root[side] = insert(root[side], key)
    return root


def leftmost(root):
    return leftmost(root["left"]) if root and root["left"] else root


def swap(root):
    root["left"], root["right"] = root["right"], root["left"]
    return root["right"]


def split(items):
    rest, items[1:] = items[1:], []
    return rest


def first_byte(one, other):
    return ord(one.text[0])


def fifth(a, b, c, d, e):
    return e


def peek(place):
    return -1 if place is None else place[0]


def save(file, text):
    file.text = text


def echo(stdin, arguments):
    return f"{len(arguments)} {arguments[-1]}\n"


def fits(stdin, arguments):
    return rf"\d+ .*{arguments[-1]}\s*"


def checked(stdin, arguments):
    return "1 word\n"


def names_the_last(stdin, arguments, output):
    return None if arguments[-1] in output else "the last argument is missing"


class Record(Struct):
    def draw(self, raw):
        return Drawing.row(Cell(f"<total {1000 // raw['total'] * 0 + raw['total']}>"))


TREE = Tree({"key": Word(), "left": LINK, "right": LINK})
PAIRS = Chain({"tag": Char(), "next": LINK, "count": Half()})
TEXT = Pointer(String())
FUNCTIONS = [
    Function(
        narrow, {"record": Pointer(Record(small=Byte(), half=Half(), count=Byte(signed=False), total=Word()))}
    ),
    Function(copy_text, {"target": Output(Buffer()), "source": TEXT}, [Within("target")]),
    Function(duplicate, {"source": TEXT}, [TEXT]),
    Function(find, {"text": TEXT, "letter": Char()}, [Within("text")]),
    Function(scale, {"values": Pointer(Array(Float())), "length": Word(), "factor": Float()}, [Float()]),
    Function(halve, {"number": Double()}, [Double()]),
    Function(corner, {"grid": Pointer(Matrix(Word(), column_major=True))}, [Word()]),
    Function(reverse, {"items": PAIRS}, [PAIRS]),
    Function(insert, {"root": TREE, "key": Word()}, [TREE]),
    Function(leftmost, {"root": TREE}, [Within("root")]),
    Function(swap, {"root": TREE}, [Within("root")]),
    Function(split, {"items": PAIRS}, [PAIRS]),
    Function(first_byte, {"one": File(), "other": File()}, [Word()]),
    Function(fifth, dict.fromkeys("abcde", Word()), [Word()], stack_offset=16),
    Function(peek, {"place": Pointer(Array(Word(), 1), nullable=True)}, [Word()]),
    Function(save, {"file": File(), "text": TEXT}),
    WholeProgram(echo),
    WholeProgram(fits, compare="pattern"),
    WholeProgram(checked, compare=names_the_last),
]
