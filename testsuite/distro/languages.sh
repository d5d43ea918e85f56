#!/bin/sh
# C++ and Fortran get the passes too, and 31-bit z code is left alone.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

# Usage: check_language DRIVER SOURCE
check_language() {
  if ! command -v "$1" >/dev/null; then
    echo "$name: $2: there is no $1"
    return
  fi
  set -- "$1" -O2 "$source/testsuite/distro/$2"
  "$@" -o stock
  "$@" -o changed -specs="$specs" -fplugin-arg-isaopt-check=abort -fplugin-arg-isaopt-report=report
  expect_edits report "$3"
  run ./stock >stock.out
  run ./changed | cmp - stock.out || fail "$3 prints something else"
  echo "$name: ${3##*/}: same"
}

for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  check_language "$(driver_for g++)" checksum.cc
  check_language "$(driver_for gfortran)" checksum.f90
  if [ "$family" = z ]; then
    "$driver" -E "$example" -o example.i
    for mode in -mesa -mzarch; do
      "$driver" -m31 $mode -w -O2 -S example.i -o stock.s
      "$driver" -m31 $mode -w -O2 -S example.i -o changed.s -specs="$specs"
      cmp stock.s changed.s || fail "-m31 $mode code changed"
    done
  fi
done
