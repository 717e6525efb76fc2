"""Pictures as PNG and GIF. Pillow is imported only when there is one."""

import base64
import io
import struct
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from grader.results.picture import UNJUDGED, Picture
from grader.results.recording import Film, Shot

if TYPE_CHECKING:
    from PIL.Image import Image

_SHOWN_SIDE = 320
_SHORTEST_DELAY, _LAST_DELAY, _LONGEST_DELAY = 20, 2000, 60_000
"""In milliseconds. Viewers slow a GIF down whose delays are any shorter."""
_MOST_PIXELS_ANIMATED = 200_000_000


def zoom_for(width: int, height: int) -> int:
    """How many times larger a bitmap is shown, so that each of its pixels can be seen."""
    return max(1, _SHOWN_SIDE // max(width, height))


def data_url(picture: Picture) -> str:
    """A PNG for a page. What is not judged is transparent."""
    import PIL.Image

    words = (0 if pixel == UNJUDGED else pixel | 0xFF000000 for pixel in picture.pixels)
    data = struct.pack(f"<{len(picture.pixels)}I", *words)
    image = PIL.Image.frombytes("RGBA", (picture.width, picture.height), data, "raw", "BGRA")
    return "data:image/png;base64," + base64.b64encode(_saved(image, "PNG")).decode()


def screenshot_of(film: Film) -> bytes:
    """Its last picture, as a PNG."""
    return _saved(_enlarged(film, film.shots[-1]), "PNG")


def animation_of(film: Film) -> bytes:
    """A GIF that repeats."""
    area = _enlarged(film, film.shots[0]).size
    while len(film.shots) * area[0] * area[1] > _MOST_PIXELS_ANIMATED:
        film.thin()
    shots = [film.shots[0]]
    for shot in film.shots[1:]:
        if shot.milliseconds - shots[-1].milliseconds < _SHORTEST_DELAY:
            shots[-1] = Shot(shots[-1].milliseconds, shot.rows)
        else:
            shots.append(shot)
    delays = [min(later.milliseconds - shot.milliseconds, _LONGEST_DELAY) for shot, later in pairwise(shots)]
    images = (_enlarged(film, shot) for shot in shots)
    return _saved(
        next(images), "GIF", save_all=True, append_images=images, duration=[*delays, _LAST_DELAY], loop=0
    )


def _enlarged(film: Film, shot: Shot) -> "Image":
    import PIL.Image

    width, height = film.width, len(shot.rows)
    image = PIL.Image.frombytes("RGB", (width, height), b"".join(shot.rows), "raw", "BGRX")
    zoom = zoom_for(width, height)
    return image.resize((width * zoom, height * zoom), PIL.Image.Resampling.NEAREST)


def _saved(image: "Image", kind: str, **options: Any) -> bytes:
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()
