ARG BASE_IMAGE=debian:bookworm-slim
FROM ${BASE_IMAGE}

USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev valgrind python3 \
    && rm -rf /var/lib/apt/lists/*

COPY supervisor.py /opt/grader/
USER 65534:65534
ENTRYPOINT []
