#!/bin/sh
# Stands first on make's path as each compiler, to add to a Makefile's options what every build has.
objects=$GRADER_OBJECTS
for word; do
    case $word in -c | -S | -E | -M | -MM | -r | -shared | -v | --version) objects= ;; esac
    # A folder that held only objects was not handed in.
    if [ "$previous" = -o ]; then mkdir -p "$(dirname "$word")"; fi
    previous=$word
done
PATH=${PATH#*:} exec gcc $GRADER_BEFORE "$@" -fno-sanitize=all $GRADER_AFTER $objects
