#!/bin/sh
# Asking what GCC would print leaves no trace, and finds the records of ordinary code.
# shellcheck source=testsuite/shell/common.sh
. "${srcdir:?}/testsuite/shell/common.sh"

for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  choose_cpus
  case $target in
  powerpc64le*) own='-mcpu=power10,-mpcrel-opt -mminimal-toc -mregnames' ;;
  powerpc64*) own='-mcpu=e5500 -mminimal-toc -mregnames' ;;
  powerpc*) own='-mcpu=e500mc -mregnames' ;;
  *) own='-mindirect-branch=thunk,-mfunction-return=thunk -march=z900 -march=z15 -fsplit-stack' ;;
  esac
  # The scheduler identifies every insn before it asks whether it may edit.
  for flags in -fPIC -fverbose-asm,-dp -fstack-clash-protection,-fstack-protector-all -pg $own; do
    flags="-mtune=$modelled -gno-record-gcc-switches $(echo "$flags" | tr , ' ')"
    is_stock "$varied" "$flags" $argument-limit=0 $argument-passes=schedule ||
      [ "$(grep -v '^ *#' stock.s)" = "$(grep -v '^ *#' own.s)" ] || fail "a trace with $flags"
  done

  # The branch that starts 32-bit POWER's PIC set-up is never printed early.
  case $target in
  powerpc-*) model=-fno-pie ;;
  *) model=-fpie ;;
  esac
  "$driver" -O2 $model -mtune=$modelled -fplugin="$plugin" -fdump-rtl-all-details -c "$example" \
    -o dumped.o
  grep -q '^before: [0-9]* cycles on' dumped.*.isaopt_schedule || fail "no timeline in the dump"
  ! grep 'is not identified' dumped.*.isaopt_schedule || fail "an insn has no record"
  rm dumped.*
  if [ $model = -fno-pie ]; then
    "$driver" -O2 -fpie -mtune=$modelled -fplugin="$plugin" -fdump-rtl-all-details -c "$example" \
      -o dumped.o
    grep -q ' addis 30,30,' dumped.*.isaopt_schedule || fail "the PIC set-up has no records"
    rm dumped.*
  fi
done
