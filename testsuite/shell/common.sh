#!/bin/sh
# What the tests of the plugin's shell and of the scheduler share.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

argument=-fplugin-arg-isaopt
# shellcheck disable=SC2034
varied=$source/testsuite/shell/varied.c

# Usage: compile ARGUMENT... Prints the assembly.
compile() {
  "$driver" -O2 -S -o - -fplugin="$plugin" $argument-check=abort "$@"
}

# Usage: is_stock SOURCE 'FLAGS' PLUGIN-ARGUMENT...
# shellcheck disable=SC2086
is_stock() {
  file=$1 flags=$2
  shift 2
  "$driver" -O2 -S $flags "$file" -o stock.s || fail "no stock code with $flags"
  compile $flags "$@" "$file" >own.s || fail "no code with $flags $*"
  cmp -s stock.s own.s
}

# A flag that tunes for a CPU with a model, and one for a CPU without.
# shellcheck disable=SC2034
choose_cpus() {
  case $family in
  power) modelled=power9 unmodelled=power6 ;;
  *) modelled=z14 unmodelled=z10 ;;
  esac
}
