"""Each LMS's download, packed in each way: nobody is lost, and nobody is graded as someone else."""

import stat
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.intake.folder import find_submissions
from grader.intake.submission import Sources
from grader.support.errors import UsageError
from tests.grading_day import WRONG
from tests.helpers import COURSE, TINY, WANTED, rows_of, snapshot, tarred, write, zipped

OWN_ZIP = zipped(
    {
        "work/TINY.ASM": TINY,
        "work/test_main.asm": 'main: jal clamp\n.include "TINY.ASM"',
        "work/.git/tiny.asm": WRONG,
        "__MACOSX/work/._TINY.ASM": b"\0\5\26\7",
    }
)
GRADESCOPE = """---
submission_1:
  :submitters:
  - :name: Ada Example
    :sid: '001'
    :email: ada@example.edu
  :created_at: 2026-10-09 10:22:33.000000000 -07:00
  :results: !binary |-
    AAAA
...
submission_2:
  :submitters:
  - {":name": Ada Example, ":email": ada2@example.edu}
  - {":name": Zoë Sample, ":email": zoe@example.edu}
  :created_at: 2026-10-09 11:00:00.000000000 Z
submission_3:
  :submitters:
  - :name: Cy Madeup
    :email: cy@example.edu
"""
DOWNLOADS = {
    "plain": (
        {"ada.zip": OWN_ZIP, "ben/old.tar.gz": tarred({"tiny (1).asm": WRONG}), "cy/tiny.pdf": "%PDF"},
        {"ada": 10, "ben": 4, "cy": "needs-review"},
    ),
    "canvas": (
        {
            "exampleada_11_901_tiny.asm": WRONG,
            "exampleada_LATE_11_1000_tiny-1.asm": TINY,
            "exampleada_12_902_tiny-6e1f3a52-7d1c-4b7e-9a55-0c1d2e3f4a5b.s": WRONG,
            "exampleada_12_903_main_1_2_test.asm": "main: jal clamp",
            "samplezoë_13_904_work-2.zip": OWN_ZIP,
            "madeupcy_14_905_tiny.docx": "PK\3\4",
            "inventeddi_15_text.html": "<p>see my email</p>",
            "LATE_anon_a1B2c_906_tiny.asm": '.include "lib.asm"',
            "LATE_anon_a1B2c_907_lib-1.asm": TINY,
        },
        {
            **{"exampleada_11": 10, "exampleada_12": 4, "samplezoë_13": 10, "anon_a1B2c": 10},
            **{"madeupcy_14": "needs-review", "inventeddi_15": "needs-review"},
        },
    ),
    "moodle": (
        {
            "Ada Example_11_assignsubmission_file/work.zip": OWN_ZIP,
            "Ada Example_11_assignsubmission_onlinetext/onlinetext.html": "hello",
            "Ada Example_12_assignsubmission_file_/tiny.asm": WRONG,
            "Zoë Sample_13_assignsubmission_file_tiny.asm": TINY,
            ". Cy_14_assignsubmission_file/tiny.asm": TINY,
        },
        {"Ada Example_11": 10, "Ada Example_12": 4, "Zoë Sample_13": 10, ". Cy_14": 10},
    ),
    "blackboard": (
        {
            "HW_5_a_example_attempt_2026-10-08-09-00-00_tiny.asm": WRONG,
            "HW_5_a_example_attempt_2026-10-09-08-00-00_work.zip": OWN_ZIP,
            "HW_5_a_example_attempt_2026-10-09-08-00-00.txt": "Name: Ada Example (a_example)\r\n",
            "HW_5_aexample2_attempt_2026-10-09-08-00-00_tiny.asm": WRONG,
            "HW_5_cy_attempt_2026-10-09-08-00-00.txt": "Name: Cy Madeup (cy)\n",
        },
        {"a_example": 10, "aexample2": 4, "cy": "missing"},
    ),
    "brightspace": (
        {
            "index.html": "",
            "11-500 - Ada Example - Oct 9, 2026 1259 AM/tiny.asm": WRONG,
            "11-500 - Ada Example - Oct 9, 2026 959 AM/tiny.asm": WRONG,
            "11-500 - Ada Example - Oct 9, 2026 105 PM/work.zip": OWN_ZIP,
            "12-500 - Ada Example - Oct 10, 2026 1022 AM/tiny.asm": WRONG,
            "13-500 - Zoë Sample - Madeup - 10 October 2026 2222 - tiny.asm": TINY,
            "14-500 - Cy - 9 octobre 2026 1000/tiny.asm": TINY,
            "14-500 - Cy - 10 blorp 2026 1000/tiny.asm": WRONG,
        },
        {"Ada Example_11": 10, "Ada Example_12": 4, "Zoë Sample - Madeup_13": 10, "Cy_14": "needs-review"},
    ),
    "gradescope": (
        {
            "assignment_9_export/submission_metadata.yml": GRADESCOPE,
            "assignment_9_export/submission_1/work.zip": OWN_ZIP,
            "assignment_9_export/submission_2/tiny.asm": WRONG,
            "assignment_9_export/submission_4/tiny.asm": TINY,
        },
        {
            **{"ada@example.edu": 10, "ada2@example.edu": 4, "zoe@example.edu": 4},
            **{"cy@example.edu": "missing", "submission_4": 10},
        },
    ),
}


def packed(files, way):
    wrapped = {f"download/{name}": content for name, content in files.items()}
    return {
        "folder": {f"in/{name}": content for name, content in files.items()},
        "zip": {"in.zip": zipped(files)},
        "zip of a folder": {"in.zip": zipped({**wrapped, "__MACOSX/download/._x": "", ".DS_Store": ""})},
        "tar.gz": {"in.tar.gz": tarred({f"./{name}": content for name, content in wrapped.items()})},
    }[way]


@pytest.mark.parametrize("way", ["folder", "zip", "zip of a folder", "tar.gz"])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_a_download_is_recognised_and_accounted_for(day, layout, way):
    files, scores = DOWNLOADS[layout]
    day.write(packed(files, way))
    before = snapshot(day.folder)
    assert day.grade(path=next(day.folder.glob("in*"))) == scores
    assert f"{layout} layout" in day.said
    listed = [row[0].removeprefix("download/") for row in rows_of(day.out / "files.csv")]
    assert set(files) <= set(listed)
    assert before.items() <= snapshot(day.folder).items()


@pytest.mark.parametrize(
    ("layout", "name", "student"),
    [
        ("canvas", "exampleada_11_1000_feedback.html", "exampleada"),
        ("moodle", "Ada Example_11_assignsubmission_file_feedback.html", "Ada Example"),
        ("brightspace", "11-500 - Ada Example - Oct 9, 2026 105 PM - feedback.html", "Ada Example"),
        ("blackboard", "a_example.html", "Ada Example"),
    ],
)
def test_pages_are_packed_under_the_names_that_the_lms_takes(day, layout, name, student):
    day.write(packed(DOWNLOADS[layout][0], "zip"))
    scores = day.grade(path="in.zip")
    with zipfile.ZipFile(day.out / "feedback.zip") as archive:
        assert len(set(archive.namelist())) == sum(isinstance(one, float) for one in scores.values())
        assert f"<h1>{student}</h1>" in (page := archive.read(name).decode())
    assert "10 / 10" in page
    assert all((day.out / row[-1]).is_file() for row in rows_of(day.out / "mail-merge.csv")[1:])


def test_a_dry_run_shows_the_matches_and_writes_nothing(day):
    day.write(packed(DOWNLOADS["canvas"][0], "zip"))
    day.run("grade", "in.zip", "--assignment", COURSE, "--dry-run")
    assert "exampleada_11: exampleada, marked LATE" in day.said
    assert "graded: exampleada_LATE_11_1000_tiny-1.asm attempt 1, not used: exampleada_11_901" in day.said
    assert "tiny.docx is a Word file" in day.said
    assert [path.name for path in day.folder.iterdir()] == ["in.zip"]


def test_names_that_only_look_like_canvas_stay_plain(day):
    day.write({"in/ada_2026_01_tiny.asm": TINY, "in/ben_2026_01_tiny.asm": WRONG})
    assert day.grade() == {"ada_2026_01_tiny": 10, "ben_2026_01_tiny": 4}
    day.write({"one/ada_1_2_tiny.asm": TINY})
    assert day.grade("--layout", "plain", path="one") == {"ada_1_2_tiny": 10}


def test_two_different_files_in_one_canvas_attempt_go_to_a_person(day):
    day.write({"in/ada_1_7_tiny.asm": TINY, "in/ada_1_8_tiny (1).asm": WRONG})
    assert day.grade() == {"ada_1": "needs-review"}


def test_a_file_added_to_a_download_is_a_student(day):
    day.write({"in/ada_1_7_tiny.asm": TINY, "in/ben_2_8_tiny.asm": TINY, "in/by-email.asm": WRONG})
    assert day.grade() == {"ada_1": 10, "ben_2": 10, "by-email": 4}


def _link(name, kind):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, "../../good/tiny.asm"
    return member


def _zip_link():
    member = zipfile.ZipInfo("tiny.asm")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({member: "../good/tiny.asm"})


def _nested(depth):
    return zipped({"again.zip": _nested(depth - 1)} if depth else {"tiny.asm": TINY})


def _with_password():
    data = bytearray(zipped({"tiny.asm": TINY}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


ZEROS = bytes(60 << 20)
BAD_ARCHIVES = {
    "wide bomb": (
        lambda: zipped(dict.fromkeys(map("{}.zip".format, range(9)), zipped({"x": ZEROS}, 0))),
        "256 MiB",
    ),
    "tar bomb": (lambda: tarred(dict.fromkeys("abcde", ZEROS)), "256 MiB"),
    "one huge file": (lambda: zipped({"tiny.asm": ZEROS}), "over the limit of 2,097,152 bytes"),
    "deep": (lambda: _nested(5), "nested more than 4 deep"),
    "many files": (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "10,000 files"),
    "much source": (lambda: zipped({f"{n}.asm": "# clamp" + " " * 2_000_000 for n in range(5)}), "together"),
    "bzip2": (lambda: zipped({"tiny.asm": TINY}, zipfile.ZIP_BZIP2), "deflate"),
    "password": (_with_password, "has a password"),
    "cut short": (lambda: OWN_ZIP[:200], "damaged"),
    "cut tar": (lambda: tarred({"tiny.asm": TINY})[:-9], "damaged"),
    "zip link": (_zip_link, "tiny.asm (a link)"),
    "symbolic link": (lambda: tarred({_link("tiny.asm", tarfile.SYMTYPE): ""}), "(a link)"),
    "hard link": (lambda: tarred({_link("tiny.asm", tarfile.LNKTYPE): ""}), "(a link)"),
}


SLOW_TO_MAKE = ("wide bomb", "tar bomb")


@pytest.mark.parametrize(
    "kind",
    [pytest.param(kind, marks=pytest.mark.long if kind in SLOW_TO_MAKE else ()) for kind in BAD_ARCHIVES],
)
def test_a_bad_archive_costs_only_its_author(day, kind):
    make, reason = BAD_ARCHIVES[kind]
    day.write({"in/bad/work.zip": make(), "in/good/tiny.asm": TINY})
    assert day.grade() == {"bad": "needs-review", "good": 10}
    assert reason in day.results["bad"].reason


def test_a_path_cannot_climb_into_anyone_elses_work(day):
    inner = zipped({"../../good/tiny.asm": WRONG, "/tmp/escaped.txt": ""})
    files = {
        "good/tiny.asm": TINY,
        "bad/x.zip": inner,
        "sly/../good/tiny.asm": WRONG,
        "../good/tiny.asm": WRONG,
    }
    day.write({"in.zip": zipped(files)})
    assert day.grade(path="in.zip") == {"bad": 4, "good": 10, "sly": 4}
    assert "Not submissions: ../good/tiny.asm" in day.said
    assert sorted(path.name for path in day.folder.iterdir()) == ["in.zip", "reports"]


def test_a_damaged_download_is_refused(day):
    day.write({"in.zip": zipped({"a/tiny.asm": TINY})[:-30]})
    with pytest.raises(UsageError, match=r"damaged.*Download it again"):
        day.grade(path="in.zip")


@settings(max_examples=300)
@given(
    st.sampled_from([OWN_ZIP, tarred({"tiny.asm": TINY}), tarred({"tiny.asm": TINY}, "w")[:2048]]), st.data()
)
def test_a_spoilt_archive_never_stops_the_class(tmp_path_factory, archive, data):
    spoilt = bytearray(archive)
    for index, byte in data.draw(
        st.dictionaries(st.integers(0, len(archive) - 1), st.integers(0, 255))
    ).items():
        spoilt[index] = byte
    download = write(tmp_path_factory.getbasetemp() / "spoilt.zip", zipped({"a.zip": spoilt, "b.asm": TINY}))
    submissions = find_submissions(download, WANTED, download.with_name("out")).submissions
    assert [submission.id for submission in submissions] == ["a", "b"]
    assert isinstance(submissions[1].work, Sources)


NAMES = st.text("abé_-' .0123", min_size=1, max_size=8).map("x{}x".format)


@given(
    st.sampled_from(["{}_{}_assignsubmission_file/tiny.asm", "{1}-5 - {0} - Oct 9, 2026 105 PM/tiny.asm"]),
    st.lists(NAMES, min_size=2, max_size=4),
)
def test_whatever_their_names_students_keep_their_own_files(tmp_path_factory, pattern, names):
    files = {pattern.format(name, number): f"{TINY}# {number}" for number, name in enumerate(names * 2)}
    download = write(tmp_path_factory.getbasetemp() / "names.zip", zipped(files))
    submissions = find_submissions(download, WANTED, download.with_name("out")).submissions
    found = {int(one.receipt.lms_id): (one.student, one.work.text(one.work.name)) for one in submissions}
    assert found == {number: (name, f"{TINY}# {number}") for number, name in enumerate(names * 2)}
