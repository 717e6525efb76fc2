"""`grader run`, on every engine and beside stock MARS."""

import subprocess

import pytest

from tests.helpers import command, grader, write

GREETER = """.data ; prompt: .asciiz "Number? " ; .text ; la $a0, prompt ; li $v0, 4 ; syscall
    li $v0, 5 ; syscall ; addu $a0, $v0, $v0 ; li $v0, 1 ; syscall ; li $v0, 17 ; syscall"""
COPIER = """.data ; from: .asciiz "FROM" ; to: .asciiz "sub/copy.txt" ; .text
    la $a0, from ; li $v0, 13 ; syscall ; bltz $v0, end ; move $a0, $v0 ; move $a1, $gp ; li $a2, 99
    li $v0, 14 ; syscall ; move $a2, $v0 ; la $a0, to ; li $a1, 9 ; li $v0, 13 ; syscall
    move $a0, $v0 ; move $a1, $gp ; li $v0, 15 ; syscall ; end:"""


def source(path, text):
    return write(path, text.replace(" ; ", "\n"))


@pytest.fixture
def run(engine, tmp_path):
    def run_text(text, *options, stdin=""):
        source(tmp_path / "main.asm", text)
        return grader("run", "main.asm", *options, "--engine", engine.info.name, cwd=tmp_path, stdin=stdin)

    return run_text


def test_input_output_exit_code_and_count(run):
    done = run(GREETER, "--count", stdin="21\n")
    assert (done.stdout, done.returncode, done.stderr.splitlines()[-1]) == ("Number? 42", 42, "11")


@pytest.mark.long_in_docker
def test_a_prompt_comes_before_the_input_is_read(engine, tmp_path):
    arguments = command("run", source(tmp_path / "main.asm", GREETER), "--engine", engine.info.name)
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.read(8) == b"Number? "
        assert process.communicate(b"4\r\n", timeout=60)[0] == b"8"


@pytest.mark.long_in_docker
def test_files_in_the_current_folder_and_no_others(run, tmp_path, tmp_path_factory):
    copy = write(tmp_path / "sub/copy.txt", "old ")
    write(tmp_path / "in.txt", "new")
    run(COPIER.replace("FROM", "in.txt"))
    run(COPIER.replace("FROM", write(tmp_path_factory.mktemp("outside") / "in.txt", "secret").as_posix()))
    assert copy.read_bytes() == b"old new"


def test_what_is_written_is_kept_whatever_happens_next(tmp_path):
    copy = write(tmp_path / "sub/copy.txt", "")
    write(tmp_path / "in.txt", "new")
    source(tmp_path / "main.asm", COPIER.replace("FROM", "in.txt") + " break")
    assert (
        grader("run", "main.asm", write(tmp_path / "empty.asm", ""), cwd=tmp_path).returncode,
        copy.read_bytes(),
    ) == (1, b"new")


@pytest.mark.long_in_docker
def test_errors_name_their_line(run):
    crash, refusal = run("nop ; lw $t0, 0($zero)", "--count"), run("nop ; nop ; j nowhere")
    assert (crash.returncode, refusal.returncode) == (1, 1)
    assert crash.stderr.startswith("main.asm:2: error: tried to load from 0x00000000")
    assert crash.stderr.endswith("\n2\n")
    assert refusal.stderr.startswith("main.asm:3: error:")


@pytest.mark.long_in_docker
def test_chance_and_time_are_real(run):
    text = "li $a0, 1 ; li $v0, 32 ; syscall ; li $v0, 41 ; syscall ; li $v0, 1 ; syscall"
    assert int(run(text).stdout) != int(run(text).stdout)


def test_several_files_and_includes_run_as_in_stock_mars(mars_engine, tmp_path):
    source(
        tmp_path / "main.asm",
        '.include "lib/macros.asm" ; li $a0, 0x12345678 ; jal twice ; show ; li $v0, 10 ; syscall',
    )
    source(
        tmp_path / "lib/macros.asm",
        '.include "../names.asm" ; .macro show ; li $v0, HEX ; syscall ; .end_macro',
    )
    source(tmp_path / "names.asm", ".eqv HEX 34")
    source(tmp_path / "other.asm", ".globl twice ; twice: mul $a0, $a0, 2 ; jr $ra")
    java = [mars_engine.jdk / "java", f"-Djava.util.prefs.userRoot={mars_engine.classes}"]
    arguments = [*java, "-jar", mars_engine.jar.path, "nc", "me", "ic", "main.asm", "other.asm"]
    stock = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True)
    ours = grader("run", "main.asm", "other.asm", "--count", cwd=tmp_path)
    assert ours.stdout == stock.stdout == "0x2468acf0"
    assert ours.stderr.split()[-1] == stock.stderr.split()[-1]
