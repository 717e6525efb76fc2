ARG BASE_IMAGE=debian:bookworm-slim
FROM ${BASE_IMAGE}

USER root
# The JDK's install scripts need the manual folder, which slim images leave out.
RUN command -v javac || ( \
        mkdir -p /usr/share/man/man1 \
        && apt-get update \
        && apt-get install --yes --no-install-recommends default-jdk-headless \
        && rm -rf /var/lib/apt/lists/* )

WORKDIR /opt/grader
COPY mars.jar ./
COPY runner/ runner/
RUN javac -nowarn -encoding UTF-8 -sourcepath runner -classpath mars.jar -d classes runner/*.java

USER 65534:65534
ENTRYPOINT []
