from grader.layout import Array, Function, Output, Pointer, String, Struct, Word


def clamp(values, length, limit):
    values[:] = [min(value, limit) for value in values]


def length_is_right(values, length, limit):
    if length != len(values):
        raise ValueError("length must be the number of values")


def label_point(point, name):
    point.update(x=1, y=len(name))
    return ord(name[0])


FUNCTIONS = [
    Function(
        clamp, {"values": Pointer(Array(Word())), "length": Word(), "limit": Word()}, [], length_is_right
    ),
    Function(label_point, {"point": Output(Struct(x=Word(), y=Word())), "name": Pointer(String())}, [Word()]),
]
