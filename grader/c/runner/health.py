"""Finds out where C can run."""

import shutil
from contextlib import closing

from grader.c.runner.container import NativeDockerEngine, image_name
from grader.c.runner.local import LocalNativeEngine
from grader.c.runner.worker import Command
from grader.language import HealthCheck
from grader.sandbox.containers import connect, has_image, new_run_id
from grader.support.errors import EngineError


def _try_local() -> str:
    tools = LocalNativeEngine.prepare().tools
    return tools if shutil.which("valgrind") else f"{tools}, but no valgrind, so memory is not checked"


def _try_docker() -> str:
    with closing(connect()) as client:
        if not has_image(client, image_name()):
            raise EngineError("Docker answers, but the image is not built. Run `grader setup --c`.")
    with closing(NativeDockerEngine(image_name(), new_run_id()).start()) as worker:
        return worker.run(Command(["gcc", "--version"])).stdout.decode().partition("\n")[0]


HEALTH_CHECKS = [HealthCheck("C on this machine", _try_local), HealthCheck("C in Docker", _try_docker)]
