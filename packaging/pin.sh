#!/bin/sh
# Writes packaging/pins/ again from pyproject.toml, for every platform and Python version. Needs uv.
set -eu
cd "$(dirname "$0")/.."
pin() {
  name=$1
  shift
  uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate \
    --output-file "packaging/pins/$name.txt" "$@"
}
pin run "$@"
for extra in test lint bundle; do
  pin "$extra" --extra "$extra" --constraints packaging/pins/run.txt "$@"
done
