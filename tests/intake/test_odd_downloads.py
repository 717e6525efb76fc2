"""Downloads with odd names, and work that lies beside other things."""

import random
import struct
import zipfile
import zlib
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.intake import archives, entries
from grader.intake.folder import find_submissions
from grader.intake.submission import Sources
from grader.support.errors import UsageError
from tests.helpers import TINY, WANTED, tarred, write, zipped

OLD = f"{TINY}nop"
UUID = "6e1f3a52-7d1c-4b7e-9a55-0c1d2e3f4a5b"


@pytest.fixture(params=["folder", "zip"])
def receive(request, tmp_path):
    def by_id(files, name="in"):
        if request.param == "zip":
            path = write(tmp_path / f"{name}.zip", zipped(files))
        else:
            path = tmp_path / name
            for file, content in files.items():
                write(path / file, content)
        return {one.id: one for one in find_submissions(path, WANTED, tmp_path / "out").submissions}

    return by_id


def text_of(submission):
    assert isinstance(submission.work, Sources), submission.work
    return submission.work.text(submission.work.name)


@pytest.mark.parametrize(
    ("pattern", "file"),
    [
        ("{0}_{1}_tiny.asm", "tiny.asm"),
        ("{0}_{0}_{1}_tiny.asm", "tiny.asm"),
        ("{1}_{0}_hw_5.asm", "hw_5.asm"),
        ("{0}_{1}_{0}_hw_5.asm", "hw_5.asm"),
    ],
)
def test_autolabs_versions_are_one_students_attempts(receive, pattern, file):
    attempts = {("a_1@example.edu", 9): OLD, ("a_1@example.edu", 10): TINY, ("ben@example.edu", 1): OLD}
    found = receive({pattern.format(*attempt): text for attempt, text in attempts.items()})
    assert {id_: text_of(one) for id_, one in found.items()} == {
        "a_1@example.edu": TINY,
        "ben@example.edu": OLD,
    }
    ada = found["a_1@example.edu"]
    assert (ada.work.name, ada.receipt.attempts, ada.receipt.logins) == (file, 2, (ada.id,))


@pytest.mark.parametrize("name", ["w.tar-1.gz", f"w.tar-{UUID}.gz", f"w-{UUID}.tar.gz", "w.tar (2)-1.gz"])
def test_a_renamed_archive_is_unpacked(receive, name):
    found = receive({f"ada_1_9_{name}": tarred({"tiny.asm": TINY}), "ben_2_8_tiny.asm-1.txt": TINY})
    assert list(map(text_of, found.values())) == [TINY, TINY]
    assert WANTED.is_named(PurePosixPath(found["ben_2"].work.name))


def legacy_zip(path, names, extra=b""):
    """zipfile writes only ASCII or UTF-8, so each name takes the place of one as long."""
    members = {zipfile.ZipInfo(chr(ord("q") + index) * len(name)): name for index, name in enumerate(names)}
    for member in members:
        member.extra = extra
    data = zipped(dict.fromkeys(members, TINY))
    for member, name in members.items():
        data = data.replace(member.filename.encode(), name)
    return write(path / "in.zip", data)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("测试甲", "gbk"), ("試験 十郎", "cp932"), ("Иван Примеров", "cp866"), ("Jürgen Prüf", "cp437")],
)
@pytest.mark.parametrize("is_named", [False, True])
def test_names_in_a_code_page_are_read(tmp_path, name, encoding, is_named):
    rest = "_assignsubmission_file/tiny.asm"
    path = legacy_zip(tmp_path, [f"{name}_1{rest}".encode(encoding), f"Zoë_2{rest}".encode()])
    intake = find_submissions(path, WANTED, tmp_path / "out", encoding=encoding if is_named else None)
    assert {one.student: text_of(one) for one in intake.submissions} == {name: TINY, "Zoë": TINY}
    assert intake.notice is None if is_named else name in intake.notice


def test_a_name_that_the_zip_also_has_in_unicode_is_no_guess(tmp_path):
    raw, name = b"?enda/tiny.asm", "Čenda/tiny.asm".encode()
    path = legacy_zip(tmp_path, [raw], struct.pack("<HHBL", 0x7075, 5 + len(name), 1, zlib.crc32(raw)) + name)
    intake = find_submissions(path, WANTED, tmp_path / "out", encoding="gbk")
    assert [one.id for one in intake.submissions] == ["Čenda"]


@pytest.mark.parametrize(
    ("encoding", "message"), [("klingon", "no encoding"), ("utf-8", "not text in utf-8")]
)
def test_a_wrong_encoding_for_names_is_refused(tmp_path, encoding, message):
    path = legacy_zip(tmp_path, ["测试甲/tiny.asm".encode("gbk")])
    with pytest.raises(UsageError, match=message):
        find_submissions(path, WANTED, tmp_path / "out", encoding=encoding)


@settings(derandomize=True, max_examples=40)
@given(st.sets(st.lists(st.integers(0x80, 0xFF), min_size=1, max_size=4).map(bytes), min_size=2, max_size=4))
def test_whatever_the_bytes_of_their_names_nobody_is_lost(tmp_path_factory, names):
    folder = tmp_path_factory.getbasetemp()
    path = legacy_zip(folder, [b"x" + name + b"/tiny.asm" for name in names])
    assert list(map(text_of, find_submissions(path, WANTED, folder / "out").submissions)) == [TINY] * len(
        names
    )


@pytest.mark.parametrize("is_zipped", [False, True])
def test_packages_are_passed_over_and_not_counted(receive, monkeypatch, is_zipped):
    monkeypatch.setattr(entries, "MAX_FILES", 12)
    files = {
        "hw/tiny.asm": TINY,
        **{f"node_modules/a/{number}.js": "" for number in range(20)},
        "node_modules/a/tiny.asm": OLD,
        "any/pyvenv.cfg": "",
        "any/lib/broken.zip": "PK",
        "any/lib/other.s": OLD,
    }
    own = {"ada/work.zip": zipped(files)} if is_zipped else {f"ada/{name}": files[name] for name in files}
    found = receive({**own, "ben/node_modules/tiny.asm": TINY, "node_modules/x.s": ""})
    assert list(found) == ["ada", "ben"]
    assert text_of(found["ada"]) == TINY
    assert all(name in found["ada"].work.notes[0] for name in ("any/lib", "node_modules"))
    assert "only installed packages" in str(found["ben"].work)


def test_a_project_that_is_its_own_venv_keeps_its_files(receive):
    files = {
        "pyvenv.cfg": "",
        "tiny.asm": '.include "lib/a.asm"',
        "lib/a.asm": TINY,
        "lib/site-packages/b.s": OLD,
    }
    ada = receive({"ben/tiny.asm": TINY} | {f"ada/{name}": files[name] for name in files})["ada"]
    assert list(ada.work.originals) == ["tiny.asm", "lib/a.asm"]


def locked(name):
    data = bytearray(zipped({name: OLD}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


NOISE = random.Random(1).randbytes(6000)


@pytest.mark.parametrize(
    ("name", "content", "is_passed_over"),
    [
        ("HolidayPhotos.zip", zipped({"a.jpg": NOISE})[:200], True),
        ("slides.tar.gz", b"", True),
        ("stuff.zip", locked("a.pdf"), True),
        ("big.zip", zipped({"demo.mp4": NOISE}), True),
        ("photos.zip", zipped({"tiny.asm": OLD})[:100], False),
        ("stuff.zip", zipped({"a.jpg": NOISE})[:200], False),
        ("tiny-data.zip", b"PK", False),
        ("code_and_report.zip", b"PK", False),
        ("photos.zip", locked("tiny.asm"), False),
        ("photos.zip", locked("more.zip"), False),
        ("photos.zip", zipped({"demo.mp4": NOISE, "v2.asm": OLD}), False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_an_unrelated_archive_is_passed_over(receive, monkeypatch, name, content, is_passed_over):
    monkeypatch.setattr(archives, "MAX_ARCHIVE_BYTES", 5000)
    found = receive({"ada/tiny.asm": TINY, f"ada/{name}": content, f"ben/{name}": content})
    work = found["ada"].work
    assert isinstance(work, Sources) == is_passed_over
    assert name in (work.notes[0] if is_passed_over else str(work))
    assert found["ben"].work.status == "needs-review"


@pytest.mark.parametrize(
    ("folder", "logins"),
    [
        (
            "",
            {
                "hw5-ada": ("ada",),
                "hw5-ben-sample": ("ben-sample",),
                "my-solution": (),
                "starter": (),
                "hw5-cy": ("cy",),
            },
        ),
        ("", {"hw5-ada1": ("ada1",), "hw5-ada2": ("ada2",)}),
        ("", {"hw5-cs-ada": ("cs-ada", "ada"), "hw5-cs-ben": ("cs-ben", "ben")}),
        ("", {"hw5-ada": ("ada",), "hw5-ada-example": ("ada-example",)}),
        ("", {"hw5-ada-example": ("ada-example", "example")}),
        ("", {"ada-example": (), "ben-sample": ()}),
        ("hw-5-submissions/", {"hw-5-ada-example": ("ada-example",)}),
        ("hw5-submissions/", {"hw5-cs-ada": ("cs-ada",), "hw5-cs-ben": ("cs-ben",)}),
    ],
)
def test_a_clone_has_the_logins_that_its_name_could_end_in(receive, folder, logins):
    found = receive({f"{folder}{name}/{file}": TINY for name in logins for file in ("tiny.asm", ".git/HEAD")})
    assert {id_: one.receipt.logins for id_, one in found.items()} == logins


def test_the_downloads_own_name_gives_the_prefix(receive):
    (ada,) = receive({"hw5-ada-example/tiny.asm": TINY}, "hw5-submissions").values()
    assert ada.receipt.logins == ("ada-example",)


def test_folders_that_are_no_clones_have_no_logins(receive):
    found = receive({"example-ada/tiny.asm": TINY, "example-ben/tiny.asm": TINY})
    assert [one.receipt.logins for one in found.values()] == [(), ()]
