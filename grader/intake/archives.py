"""Lists zip and tar files as entries. No member is ever written under its own name, so no path can escape."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Any

from grader.intake.entries import Entry, EntryKind, fold_packages, needs_review
from grader.intake.zip_names import NameReader
from grader.support.errors import GraderError
from grader.support.filenames import COPY_NUMBER

MAX_ARCHIVE_BYTES = 64 << 20
MAX_UNPACKED_BYTES = 256 << 20
MAX_DEPTH = 4
MAX_MEMBERS = 50_000
ARCHIVE_SUFFIX = re.compile(rf"\.(zip|tar|tgz|tbz2|txz|tar{COPY_NUMBER}*\.(gz|bz2|xz))$", re.IGNORECASE)

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_ZIP_MEMBER_MARK = b"PK\x01\x02"
_IS_ENCRYPTED = 0x1
_CHUNK = 1 << 20
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, gzip.BadGzipFile),
    *(EOFError, ValueError, NotImplementedError, OverflowError, RecursionError),
)


@dataclass
class Allowance:
    """What may still be unpacked. One is shared by all of a student's archives, however they nest."""

    size: float = MAX_UNPACKED_BYTES
    members: float = MAX_MEMBERS

    def spend(self, size: int = 0, members: int = 0) -> None:
        """`size` is in bytes. Raises NotGradableError once either limit is passed."""
        self.size -= size
        self.members -= members
        if self.size < 0 or self.members < 0:
            limit = f"{MAX_UNPACKED_BYTES >> 20} MiB" if self.size < 0 else f"{MAX_MEMBERS:,} entries"
            raise needs_review(f"its archives unpack to over the limit of {limit}. Submit only the source")


def is_archive(name: str) -> bool:
    """Whether it is named as a zip or tar file is. Its content is not looked at."""
    return bool(ARCHIVE_SUFFIX.search(name))


def list_archive(
    stream: IO[bytes], allowance: Allowance, files: ExitStack, names: NameReader | None = None
) -> list[Entry]:
    """The entries can be read until `files` closes. A damaged archive raises OSError."""
    start = stream.read(8)
    stream.seek(0)
    with _damage_as_os_error():
        if start.startswith(b"PK"):  # by content, because people rename archives
            archive = files.enter_context(zipfile.ZipFile(stream))
            entries = list(_zip_entries(archive, allowance, names or NameReader()))
        else:
            unpack = next((opener for mark, opener in _UNPACKERS.items() if start.startswith(mark)), None)
            spool = files.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
            entries = list(_tar_entries(unpack(stream) if unpack else stream, allowance, spool))
    return list(fold_packages([entry for entry in entries if entry.parts]))


@contextmanager
def _damage_as_os_error() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise OSError(0, "the archive is damaged, or is not a zip or tar file") from None


def _entry(name: str, kind: EntryKind, read: Callable[[int], bytes]) -> Entry:
    parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", "."))
    return Entry(parts, "/".join(parts), kind, read)


def _zip_entries(archive: zipfile.ZipFile, allowance: Allowance, names: NameReader) -> Iterator[Entry]:
    allowance.spend(members=len(archive.infolist()))
    for member, name in zip(archive.infolist(), names.names(archive.infolist()), strict=True):
        if name.endswith(("/", "\\")):
            kind = EntryKind.FOLDER
        elif stat.S_ISLNK(member.external_attr >> 16):
            kind = EntryKind.LINK
        else:
            kind = EntryKind.FILE
        yield _entry(name, kind, partial(_read_member, archive, member, allowance))


def _read_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, allowance: Allowance, limit: int
) -> bytes:
    if member.flag_bits & _IS_ENCRYPTED:
        raise OSError(0, "it has a password")
    # zipfile unpacks the other methods without any bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError(0, "it is not compressed in the usual way (deflate)")
    allowance.spend(min(limit, member.file_size))
    with _damage_as_os_error(), archive.open(member) as stream:
        return stream.read(limit)


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(size)
        self._allowance.spend(len(data))
        return data


def _tar_entries(stream: IO[bytes], allowance: Allowance, spool: IO[bytes]) -> Iterator[Entry]:
    """A compressed tar can be read only from its start, so its files are set aside as they pass."""
    with tarfile.open(fileobj=_Metered(stream, allowance), mode="r|", bufsize=_CHUNK // 16) as archive:
        for member in archive:
            allowance.spend(member.size if member.issparse() else 0, members=1)
            start = spool.tell()
            if member.isfile() and (content := archive.extractfile(member)):
                while spool.tell() - start <= MAX_ARCHIVE_BYTES and (chunk := content.read(_CHUNK)):
                    _set_aside(chunk, spool)
            read = partial(_read_spool, spool, start, spool.tell() - start)
            yield _entry(member.name, _tar_kind(member), read)
    while chunk := stream.read(_CHUNK):  # the checksum is at the very end
        allowance.spend(len(chunk))


def _tar_kind(member: tarfile.TarInfo) -> EntryKind:
    if member.isfile():
        return EntryKind.FILE
    return EntryKind.FOLDER if member.isdir() else EntryKind.LINK


def _set_aside(chunk: bytes, spool: IO[bytes]) -> None:
    try:
        while chunk:
            chunk = chunk[spool.write(chunk) :]
    except OSError as error:  # this is no fault of the archive's
        raise GraderError(f"cannot unpack an archive in {tempfile.gettempdir()}: {error.strerror}") from None


def _read_spool(spool: IO[bytes], start: int, size: int, limit: int) -> bytes:
    spool.seek(start)
    return spool.read(min(size, limit))


def unpack_all(
    entries: Sequence[Entry], files: ExitStack, allowance: Allowance | None = None, depth: int = 0
) -> Iterator[Entry]:
    """One student's entries, with each archive as a folder of its own name, or else marked as unopened."""
    allowance = allowance or Allowance()
    for entry in entries:
        if not entry.is_file or entry.is_clutter or not is_archive(entry.parts[-1]):
            yield entry
            continue
        if depth == MAX_DEPTH:
            raise needs_review(f"its archives are nested more than {MAX_DEPTH} deep. Submit only the source")
        try:
            inside = list_nested(entry, allowance, files, MAX_ARCHIVE_BYTES)
        except OSError as error:
            problem = f"cannot open {entry.path}: {error.strerror or error}"
            yield replace(entry, kind=EntryKind.UNOPENED_ARCHIVE, problem=problem)
            continue
        members = [
            replace(member, parts=(*entry.parts, *member.parts), origin=f"{entry.origin}/{member.origin}")
            for member in inside
        ]
        yield replace(entry, kind=EntryKind.FOLDER)
        yield from unpack_all(members, files, allowance, depth + 1)


def list_nested(entry: Entry, allowance: Allowance, files: ExitStack, most_bytes: int) -> list[Entry]:
    """A student's archive. Raises OSError if it is damaged, or is larger than that."""
    data = entry.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise OSError(0, f"it is over the limit of {most_bytes >> 20} MiB")
    if (marks := data.count(_ZIP_MEMBER_MARK)) > MAX_MEMBERS:  # listing them all would be slow
        allowance.spend(members=marks)
    return list_archive(io.BytesIO(data), allowance, files)
