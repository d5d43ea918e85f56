#!/bin/sh
# Under LTO the passes run in the link, and a compilation for a later link says so once.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

# Usage: expect_notes COUNT ARGUMENT...
expect_notes() {
  count=$1
  shift
  "$driver" -O2 -Wall -Werror -specs="$specs" "$@" 2>messages
  if [ "$(grep -c 'note: isaopt.*link' messages)" != "$count" ] || grep -v note: messages; then
    fail "not $count notes from $*: $(cat messages)"
  fi
}

cp "$example" conftest.c
echo 'int datum;' >data.c
for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  "$driver" -O2 "$example" -o stock
  expect_notes 1 -flto -c "$example" -o example.o
  for quiet in -fno-lto -w -O0 -fplugin-arg-isaopt-disable; do
    expect_notes 0 -flto $quiet -c "$example" -o quiet.o
  done
  expect_notes 0 -flto -c conftest.c data.c
  expect_notes 0 -flto "$example" -o at-once

  for partition in one none; do
    expect_notes 0 -flto -flto-partition=$partition example.o -o linked \
      -fplugin-arg-isaopt-check=abort -fplugin-arg-isaopt-report=report
    expect_edits report "a link with -flto-partition=$partition"
    [ "$(run ./linked)" = "$(run ./stock)" ] || fail "the linked program prints something else"
  done
  ln -sfn "${plugin%/*}" plugin
  "$driver" -O2 -flto example.o -o loaded -B"$PWD" -fplugin="$loader" \
    -fplugin-arg-isaopt-report=report
  expect_edits report "a link through the loader"
done
