#!/bin/sh
# Makes a Debian base image for `grader setup` on a machine that reaches Debian's packages but no
# image registry. Run it as root, with debootstrap installed. An argument names a Debian mirror.
set -eu

command -v debootstrap >/dev/null || { echo "Install debootstrap first." >&2; exit 1; }
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"  # this folder becomes /, which the container's user must be able to enter

debootstrap --variant=minbase bookworm "$root" "$@"
rm -f "$root"/var/cache/apt/archives/*.deb
tar -C "$root" -c . | docker import - mars-grader-base:latest
