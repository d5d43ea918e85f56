#!/bin/sh
# What the tests in this folder share. They start in the build folder, and work in a scratch one.
# shellcheck disable=SC2034
set -eu
[ -n "$TARGET_COMPILERS" ] || exit 77
build=$PWD
source=$(cd "${srcdir:?}" && pwd)
example=$source/doc/example.c
loader=$build/plugin/loader/isaopt.so
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C
unset MAKEFLAGS MAKELEVEL

fail() {
  echo "FAILED for ${name-}: $*" >&2
  exit 1
}

skip_without() {
  for program; do
    command -v "$program" >/dev/null || { echo "there is no $program" && exit 77; }
  done
}

# Takes a word of TARGET_COMPILERS. Writes isaopt.specs, as installed but for that build.
use_compiler() {
  IFS=: read -r name family driver _ <<END
$1
END
  plugin=$build/plugins/$name/isaopt.so
  target=$("$driver" -dumpmachine)
  emulator=$("$source/testsuite/tools/emulator" "$target")
  specs=$scratch/isaopt.specs
  sed "s|@plugin@|$plugin|" "$source/plugin/loader/isaopt.specs.in" >"$specs"
}

# Usage: driver_for g++|gfortran
driver_for() {
  echo "$driver" | sed "s/gcc\\([^/]*\\)\$/$1\\1/"
}

run() {
  # shellcheck disable=SC2086
  $emulator "$@"
}

# Usage: expect_edits REPORT-FOLDER WHAT. Removes the folder.
expect_edits() {
  grep -qs '"rewrite"' "$1"/*.json || fail "the plugin made no edit in $2"
  rm -r "$1"
}

# Usage: refuses PATTERN COMMAND... The messages are matched as one line.
refuses() {
  pattern=$1
  shift
  ! "$@" 2>errors || fail "this should have stopped: $*"
  tr '\n' ' ' <errors | grep -q "$pattern" || fail "no '$pattern' in: $(cat errors)"
}

use_compiler "${TARGET_COMPILERS%% *}"
