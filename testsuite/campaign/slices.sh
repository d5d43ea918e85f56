#!/bin/sh
# A short seeded slice of each campaign whose tools are installed.
set -eu
[ -n "$TARGET_COMPILERS" ] || exit 77
rm -rf campaigns/slices

slice() {
  "$PYTHON" -m campaign --results campaigns/slices "$@"
}

slice directed --count 1000
# Alone, this pass meets the dead code and the loops that the others would have changed.
slice directed --count 250 --plugin-arg passes=loop
if command -v csmith >/dev/null; then
  slice csmith --count 10
fi
if [ -d /usr/src/gcc-12 ]; then
  slice torture --count 60
  slice target --count 8
fi
