#!/bin/sh
# Checks your work: sh check.sh @FILE@
for python in python3 python python3.14 python3.13 python3.12 python3.11 python3.10; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/checker/start.py" "$@"
    fi
done
echo "This needs Python 3.10 or later. Install it from https://www.python.org/downloads/ and try again." >&2
exit 3
