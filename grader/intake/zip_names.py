"""The names in a zip file, which older tools write in their machine's code page, without saying which."""

import re
import struct
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from grader.support.errors import UsageError
from grader.support.text import WESTERN, encoding_of, one_line

_IS_UTF8 = 0x800
_UNICODE_PATH_FIELD = 0x7075
_CODE_PAGES = ("cp437", "cp850", "cp852", "cp866", WESTERN, "cp932", "cp949", "gb18030", "big5hkscs")
# The second byte of a Chinese or Japanese character may look like ASCII.
_WORD = re.compile(rb"(?:[\x80-\xff][@-~]?|[A-Za-z])+")


@dataclass
class NameReader:
    """Reads one zip's names. `encoding` is the user's word on those that are not Unicode."""

    encoding: str | None = None
    notice: str | None = None
    """For the instructor, once a code page has been guessed."""

    def names(self, members: Sequence[zipfile.ZipInfo]) -> list[str]:
        """One for each member. Raises UsageError if they do not fit the encoding that was named."""
        stored = list(map(_stored_name, members))
        legacy = [name for name in stored if isinstance(name, bytes)]
        encoding = self.encoding or (self._guess(legacy) if legacy else "ascii")
        try:
            # With a guess, a byte that does not fit is kept, so that no two names become one.
            errors = "strict" if self.encoding else "surrogateescape"
            return [name.decode(encoding, errors) if isinstance(name, bytes) else name for name in stored]
        except UnicodeError:
            raise UsageError(
                f"the names in the download are not text in {encoding}. Name another with --encoding"
            ) from None

    def _guess(self, names: Sequence[bytes]) -> str:
        """From each foreign word once, since the rest of a path is an LMS's English."""
        words = {word for name in names for word in _WORD.findall(name) if not word.isascii()}
        encoding = encoding_of(b" ".join(sorted(words)), _CODE_PAGES)
        self.notice = one_line(
            f"Names in the download are not Unicode, and were read as {encoding}, which gives "
            f"'{names[0].decode(encoding, 'surrogateescape')}'. "
            "If that is wrong, name their encoding with --encoding"
        )
        return encoding


def _stored_name(member: zipfile.ZipInfo) -> str | bytes:
    """Text if the zip has it in Unicode."""
    name = member.orig_filename.partition("\0")[0]
    if member.flag_bits & _IS_UTF8:
        return name
    raw = name.encode("cp437")  # which undoes zipfile's reading
    with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
        return (_unicode_path(member.extra, raw) or raw).decode()
    return raw


def _unicode_path(extra: bytes, raw_name: bytes) -> bytes | None:
    """Some tools add the name in UTF-8, with the plain one's checksum. zipfile reads that only from 3.12."""
    start = struct.pack("<BL", 1, zlib.crc32(raw_name))
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH_FIELD and field.startswith(start):
            return field.removeprefix(start)
    return None
