#!/bin/sh
# The description of the CPU that a function is tuned for decides its order.
# shellcheck source=testsuite/shell/common.sh
. "${srcdir:?}/testsuite/shell/common.sh"

only=$argument-passes=schedule
for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  choose_cpus
  is_stock "$varied" -mtune=$unmodelled $only || fail "a CPU without a model loses GCC's order"

  printf 'isaopt-description 1\nchanges %s\n' "$family" >slow.desc
  case $family in
  power) echo 'timing latency=40 for xor' ;;
  *) echo 'timing latency=40 for xg xgr xgrk' ;;
  esac >>slow.desc
  compile -mtune=$modelled $only "$varied" >usual.s
  compile -mtune=$modelled $only $argument-desc=slow.desc "$varied" >slow.s
  sed -i '/pushsection .note.isaopt/,$d' usual.s slow.s
  ! cmp -s usual.s slow.s || fail "a changed latency changes nothing"

  for cpu in $modelled $unmodelled; do
    echo "__attribute__((target(\"tune=$cpu\"))) long on_$cpu(long *p) { return p[0] + p[1]; }"
  done >tuned.c
  "$driver" -O2 -fplugin="$plugin" -fdump-rtl-all-details -c tuned.c -o dumped.o
  [ "$(sed -n 's/^before: .* on \([a-z0-9]*\).*/\1/p' dumped.*.isaopt_schedule | sort -u)" = $modelled ] ||
    fail "the CPU does not follow the target attribute"
  rm dumped.*
done
