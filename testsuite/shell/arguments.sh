#!/bin/sh
# The plugin's arguments, what it leaves alone, and the ways to see it work.
# shellcheck source=testsuite/shell/common.sh
. "${srcdir:?}/testsuite/shell/common.sh"

remarks() {
  compile -fopt-info-optimized "$@" "$example" 2>&1 >/dev/null | grep 'optimized: isaopt' || true
}

: >empty.c
echo nonsense >bad.desc
for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  refuses 'unknown argument.*-bogus.*passes=LIST, disable' compile $argument-bogus empty.c
  refuses "unknown pass 'bogus'" compile $argument-passes=bogus empty.c
  refuses 'passes names no pass' compile $argument-passes= empty.c
  refuses 'bad.desc:1:' compile $argument-desc=bad.desc "$example" >/dev/null
  compile $argument-desc=bad.desc empty.c >/dev/null || fail "a description is read for no function"
  "$driver" -fplugin="$plugin" $argument-version $argument-help -fsyntax-only empty.c >information
  for line in '^isaopt [0-9].* for GCC [0-9]' '^  limit=N' '^  schedule.reorder$'; do
    grep -q "$line" information || fail "no '$line' from version and help"
  done
  "$driver" -fplugin="$plugin" $argument-help -pipe -c empty.c 2>/dev/null ||
    fail "help went to the assembler"

  ! is_stock "$example" '' || fail "the example is not changed"
  for off in disable limit=0; do
    is_stock "$example" '' $argument-$off || fail "$off changes the code"
  done
  for flags in -O0 -Og; do
    is_stock "$example" $flags || fail "the code changes at $flags"
  done
  [ "$family" != z ] || is_stock "$varied" '-m31 -ffreestanding' || fail "31-bit code changes"
  ! is_stock "$example" '-fno-schedule-insns -fno-schedule-insns2' || fail "GCC's gates stop ours"

  remarks >all
  grep -q "example.c:[0-9]*:[0-9]*: optimized: isaopt: [a-z]*\.[a-z-]* in '[a-z_0-9]*'$" all ||
    fail "no remark in: $(cat all)"
  for limit in 1 $(($(wc -l <all) - 1)); do
    [ "$(remarks $argument-limit=$limit)" = "$(head -n $limit all)" ] ||
      fail "limit=$limit does not make the first edits"
  done
  ! remarks $argument-passes=extend | grep -v ' extend\.' || fail "another pass ran"

  "$driver" -O2 -fplugin="$plugin" -fdump-rtl-all -c "$example" -o dumped.o
  [ "$(cat dumped.*.isaopt_* | grep -c '^edit [0-9]*: ')" = "$(wc -l <all)" ] ||
    fail "the dumps and the remarks differ"
  rm dumped.*
  compile -ftime-report "$varied" 2>&1 >/dev/null | grep -q '^Client items' ||
    fail "no time is reported"
done
