#!/bin/sh
# Under LTO the passes run in the link, and neither it nor a compilation says a word.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

quietly() {
  "$driver" -O2 -Wall -Werror -specs="$specs" "$@" 2>messages
  [ ! -s messages ] || fail "$* said: $(cat messages)"
}

for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  "$driver" -O2 "$example" -o stock
  quietly -flto -c "$example" -o example.o

  for partition in one none; do
    quietly -flto -flto-partition=$partition example.o -o linked \
      -fplugin-arg-isaopt-check=abort -fplugin-arg-isaopt-report=report
    expect_edits report "a link with -flto-partition=$partition"
    [ "$(run ./linked)" = "$(run ./stock)" ] || fail "the linked program prints something else"
  done
  ln -sfn "${plugin%/*}" plugin
  "$driver" -O2 -flto example.o -o loaded -B"$PWD" -fplugin="$loader" \
    -fplugin-arg-isaopt-report=report
  expect_edits report "a link through the loader"
done
