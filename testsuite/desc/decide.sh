#!/bin/sh
# The descriptions decide: removing an instruction, narrowing an immediate or changing a latency
# changes the code, whether by a file of changes or by an edited copy of a built-in file.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
file="$work/my file.desc"
status=77

compile() {
  "$driver" -O2 "$cpu_flag" -S "${srcdir:?}/testsuite/desc/decide.c" -o "$work/code.s" \
    -fplugin="plugins/$name/isaopt.so" -fplugin-arg-isaopt-check=abort "$@"
}

# Usage: mnemonics FUNCTION [FLAG...]
mnemonics() {
  function=$1
  shift
  compile "$@"
  awk -v label="$function:" '$1 == label { inside = 1 } $1 == ".size" { inside = 0 }
    inside && /^\t[a-z]/ { printf " %s", $1 } END { print " " }' "$work/code.s"
}

# The function's instructions with $file are not those with the built-in descriptions.
alters() {
  before=$(mnemonics "$1")
  after=$(mnemonics "$1" -fplugin-arg-isaopt-desc="$file")
  printf '%s:\n %s\n %s\n' "$1" "$before" "$after"
  test "$before" != "$after"
}

# Usage: steers FUNCTION PATTERN. The pattern matches only without $file.
steers() {
  alters "$1"
  if ! echo "$before" | grep -Eq "$2" || echo "$after" | grep -Eq "$2"; then
    echo "only the first should match '$2'"
    exit 1
  fi
}

changes() { printf '%s\n' 'isaopt-description 1' "changes $isa" "$@" >"$file"; }
edited() { sed "$2" "$srcdir/machine-descs/$1.desc" >"$file"; }

check_power() {
  cpu_flag=-mcpu=power9
  changes 'remove subf.'
  steers subtract ' subf\. '
  edited power '/^insn subf\. /d'
  steers subtract ' subf\. '
  changes 'set SH:u2 for rldicl'
  steers wide_constant ' rotldi '
  edited power '/^insn rldicl /s/SH:u6/SH:u2/'
  steers wide_constant ' rotldi '
  cpu_flag=-mcpu=e5500 # In order, so that each place counts.
  changes 'timing latency=40 for xor'
  alters slack
  edited e5500 's/^end/timing latency=40 for xor\nend/'
  alters slack
}

check_z() {
  cpu_flag=-march=z14
  changes 'remove risbg risbgn'
  steers insert '^ risbgn? br '
  edited z '/^insn risbgn\? /d'
  steers insert '^ risbgn? br '
  changes 'set I5:u2 for risbg risbgn'
  steers insert '^ risbgn? br '
  changes 'timing latency=40 for xgr xgrk'
  alters slack
}

unedited_copy_changes_nothing() {
  compile
  mv "$work/code.s" "$work/built-in.s"
  edited "$isa" ''
  compile -fplugin-arg-isaopt-desc="$file"
  # Only the stamp names the copy.
  sed -i '/pushsection .note.isaopt/,/popsection/d' "$work/code.s" "$work/built-in.s"
  cmp "$work/code.s" "$work/built-in.s"
}

bad_file_stops_the_compiler() {
  changes 'remove %s%n'
  if compile -fplugin-arg-isaopt-desc="$file" 2>"$work/errors"; then
    exit 1
  fi
  grep -F "my file.desc:3: '%s%n' is not an instruction" "$work/errors"
}

for compiler in $TARGET_COMPILERS; do
  IFS=: read -r name isa driver _ <<END
$compiler
END
  case $("$driver" -dumpmachine) in
    powerpc64le-* | ppc64le-*) check_power ;;
    s390x-*) check_z ;;
    *) continue ;;
  esac
  unedited_copy_changes_nothing
  bad_file_stops_the_compiler
  status=0
done
exit $status
