"""The container's lock-down and its removal, on real Docker."""

import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from grader.sandbox.containers import LABEL
from tests.helpers import MODEL, command, job, program, write


def containers(client, run_id):
    labelled = client.api.containers(all=True, filters={"label": LABEL})
    return [container for container in labelled if container["Labels"][LABEL].startswith(run_id)]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


def test_the_container_is_locked_down(docker_engine, docker_client):
    jvm = docker_engine.launch()
    try:
        container = docker_client.containers.get(jvm.name)
        inside = container.exec_run(
            ["sh", "-c", "id -u; ls /sys/class/net; grep CapBnd /proc/1/status; touch x"]
        )
        host = container.attrs["HostConfig"]
    finally:
        jvm.destroy()
    user, *interfaces, capabilities, refusal = inside.output.decode().splitlines()
    assert (user, capabilities) == ("65534", "CapBnd:\t0000000000000000")
    assert "eth0" not in interfaces
    assert "Read-only" in refusal
    assert (host["NetworkMode"], host["Memory"], host["PidsLimit"]) == ("none", 640 * 2**20, 128)
    assert not host["Binds"]
    assert not container.attrs["Mounts"]
    assert not docker_client.api.containers(all=True, filters={"name": jvm.name})


def test_a_killed_container_is_replaced(docker_engine, docker_client):
    before = {container["Id"] for container in containers(docker_client, docker_engine.run_id)}
    with closing(docker_engine.start()) as worker:
        worker.assemble(program("f: jr $ra"))
        (victim,) = {
            container["Id"] for container in containers(docker_client, docker_engine.run_id)
        } - before
        docker_client.api.kill(victim)
        assert [dump.instructions for dump in worker.run([job()])] == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("stop", "jobs"),
    [
        ("SIGINT", 1),
        *(
            pytest.param(*how, marks=pytest.mark.long)
            for how in [("SIGINT", 2), ("SIGTERM", 2), ("SIGKILL", 1), ("SIGKILL", 2)]
        ),
    ],
)
def test_containers_go_when_the_grader_is_stopped(docker_engine, docker_client, tmp_path, stop, jobs):
    for name in ("a", "b"):
        write(tmp_path / "class" / f"{name}.asm", MODEL.replace("jr $ra", "j init_list"))
    arguments = command(
        "grade", tmp_path / "class", "--out", tmp_path / "out", "--engine", "docker", "--jobs", jobs
    )
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def ours():
        return containers(docker_client, f"{process.pid}-")

    try:
        wait_for(lambda: [container["State"] for container in ours()] == ["running"] * jobs)
        process.send_signal(getattr(signal, stop))
        process.wait(60)
        if stop == "SIGKILL":
            wait_for(lambda: not ours())
        else:
            assert (process.returncode, ours()) == (130, [])
            assert process.stderr.read().startswith("Stopped after 0 of 2.")
    finally:
        process.kill()
        process.stderr.close()
    assert not (tmp_path / "out" / "results.json").exists()


def test_closing_a_worker_leaves_nothing_to_complain_later(docker_engine):
    script = (
        "import gc, time; from grader.mips.engines.select import DOCKER, prepare_engine;"
        "worker = prepare_engine(DOCKER, print).start();"
        "worker.connect(); worker.close(); time.sleep(0.5); gc.collect()"
    )
    done = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True, text=True)
    assert (done.returncode, "ValueError" in done.stderr) == (0, False), done.stderr
