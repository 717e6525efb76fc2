ARG BASE_IMAGE=debian:bookworm-slim
FROM ${BASE_IMAGE}

USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev make valgrind python3 \
    && rm -rf /var/lib/apt/lists/*

COPY *.py /opt/grader/supervisor/
RUN python3 -m compileall -q /opt/grader
USER 65534:65534
ENTRYPOINT []
