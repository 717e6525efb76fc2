"""Pictures and films, as results store them."""

import base64
import struct
import zlib
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from grader.results.picture import UNJUDGED, Picture, read_picture
from grader.results.recording import Film


def unpacked(film):
    """Each picture's time and memory, by the format that the schema describes."""
    data, size = zlib.decompress(base64.b64decode(film.packed())), 4 * film.width
    rows, at = [bytes(size)] * len(film.shots[0].rows), 0
    while at < len(data):
        time, changed = struct.unpack_from("<2I", data, at)
        at += 8
        for _ in range(changed):
            (number,) = struct.unpack_from("<I", data, at)
            rows[number] = bytes(
                a ^ b for a, b in zip(rows[number], data[at + 4 : at + 4 + size], strict=True)
            )
            at += 4 + size
        yield time, b"".join(rows)


@given(
    st.lists(st.sampled_from([0, 1, 0xFFFFFF, UNJUDGED]), min_size=12, max_size=12),
    st.sampled_from([1, 3, 12]),
)
def test_a_picture_comes_back_from_its_text(pixels, width):
    picture = Picture(width, tuple(pixels))
    assert read_picture(picture.as_text()) == picture


@given(st.lists(st.binary(min_size=16, max_size=16), min_size=1, unique=True))
def test_a_small_film_is_kept_whole(pictures):
    film = Film(2)
    for time, memory in enumerate(pictures):
        film.add(time, memory)
        film.add(time, memory)
    assert list(unpacked(film)) == list(enumerate(pictures))


def test_a_large_film_is_thinned_evenly_and_keeps_its_end():
    random, film = Random(1), Film(16)
    pictures = [random.randbytes(1024) for _ in range(10_000)]
    for time, memory in enumerate(pictures):
        film.add(time, memory)
    kept = dict(unpacked(film))
    assert len(film.packed()) <= 100_000
    assert all(pictures[time] == memory for time, memory in kept.items())
    assert max(kept) == 9999
    assert {time // 1000 for time in kept} == set(range(10))
