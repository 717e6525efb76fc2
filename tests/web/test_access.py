"""Who gets in, and what is served."""

import http.client
import re
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from tests.grading_day import Day
from tests.helpers import grader
from tests.marking import STYLE, graded, read_sheet, running


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    day = graded(Day(tmp_path_factory.mktemp("desk")))
    with running(day.out) as process:
        process.out = day.out
        yield process


def ask(desk, path, form=None, **headers):
    """A path without a slash at its start is under the secret."""
    address = urlsplit(desk.address)
    connection = http.client.HTTPConnection(address.netloc)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(
        "GET" if form is None else "POST",
        path if path.startswith("/") else address.path + path,
        form and urlencode(form),
        {"Content-Type": "application/x-www-form-urlencoded", **headers},
    )
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def a_mark(desk):
    screen = ask(desk, "next").headers["Location"].removeprefix("./")
    work = re.search(r'name="work" value="([^"]*)"', ask(desk, screen).text)[1]
    return f"do/{screen}", {"work": work, "mark": "Good"}


def test_it_listens_only_on_loopback(desk):
    process = psutil.Process(desk.pid)
    sockets = getattr(process, "net_connections", None) or process.connections
    assert {one.laddr.ip for one in sockets() if one.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize("path", ["/", "/desk.js", "/wrong/", "/mark", "/%C3%A9/"])
def test_nothing_is_served_without_the_secret(desk, path):
    assert ask(desk, path).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_another_host_or_origin_cannot_mark(desk, headers):
    assert ask(desk, *a_mark(desk), **headers).status == 403
    assert not (desk.out / "marking").exists()


@pytest.mark.parametrize(
    "path", ["results.json", "../policy.yaml", "..%2Fpolicy.yaml", "static/desk.css", "desk.html"]
)
def test_no_file_is_served(desk, path):
    assert ask(desk, path).status == 404


def test_every_answer_has_a_strict_policy(desk):
    for response in (ask(desk, ""), ask(desk, "/"), ask(desk, "nothing")):
        policy = response.headers["Content-Security-Policy"]
        assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"work": "nobody w0"}, "not in the results"),
        ({"mark": "<b>"}, "is no mark"),
        ({"work": ""}, "not in the results"),
    ],
)
def test_a_bad_form_gets_words(desk, change, said):
    path, form = a_mark(desk)
    response = ask(desk, path, form | change)
    assert (response.status, said in response.text, response.headers.get_content_type()) == (
        400,
        True,
        "text/plain",
    )


def test_a_mark_for_files_that_have_been_replaced_is_refused(desk):
    path, form = a_mark(desk)
    assert "graded again" in ask(desk, path, form | {"work": form["work"][:-1] + "_"}).text


def test_a_port_in_use_and_a_folder_without_results_are_named(desk, tmp_path):
    taken = grader("mark", desk.out, "--no-browser", "--port", urlsplit(desk.address).port)
    assert (taken.returncode, "cannot listen on port" in taken.stderr) == (2, True)
    empty = grader("mark", tmp_path)
    assert (empty.returncode, "there is no" in empty.stderr) == (2, True)


def test_the_sheet_is_up_to_date_once_the_desk_has_stopped(day):
    with running(graded(day).out) as desk:
        assert ask(desk, *a_mark(desk)).status == 200
    assert (desk.returncode, read_sheet(day.out)["ada"][STYLE]) == (0, "Good")
