#!/bin/sh
# Neither the folder of a build, nor where the plugin lies, nor a report changes a byte.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

# Usage: build_in FOLDER FLAG...
build_in() (
  mkdir -p "$1"
  cd "$1"
  shift
  cp "$example" .
  set -- -O2 -g -frecord-gcc-switches -ffile-prefix-map="$PWD=." "$@"
  "$driver" "$@" -c example.c
  "$driver" "$@" example.o -o example
  "$driver" "$@" -flto -w -c example.c -o lto.o
  "$driver" "$@" -flto lto.o -o lto
)

for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  mkdir -p moved
  cp "$plugin" moved
  build_in first -fplugin="$plugin"
  build_in second/deeper -fplugin="$PWD/moved/isaopt.so" -fplugin-arg-isaopt-report="$PWD/report"
  expect_edits report "the second build"
  for file in example.o example lto; do
    cmp first/$file second/deeper/$file || fail "$file differs"
  done
  grep -q -e -fplugin=isaopt first/example || fail "the debug information does not name the plugin"
done
