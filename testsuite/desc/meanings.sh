#!/bin/sh
# Every meaning and every effect on the flags in the descriptions agrees with the machine.
set -eu
meanings=testsuite/desc/meanings
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=77

for compiler in $TARGET_COMPILERS; do
  IFS=: read -r _ isa driver _ <<END
$compiler
END
  target=$("$driver" -dumpmachine)
  case $target in
    powerpc64le-* | ppc64le-*) newest=-Wa,-mpower10 probe=extsh ;;
    s390x-*) newest=-Wa,-march=arch13 probe=lghr ;;
    *) continue ;;
  esac
  $meanings code "$isa" >"$work/routines.s"
  "$driver" -O1 -static "$newest" -I"${srcdir:?}/testsuite" "$srcdir/testsuite/desc/trial-runner.c" \
    "$work/routines.s" -o "$work/runner"
  $meanings trials "$isa" >"$work/trials"
  $("$srcdir/testsuite/tools/emulator" "$target") "$work/runner" <"$work/trials" >"$work/results"
  $meanings judge "$isa" <"$work/results"

  # The judge does notice a wrong meaning.
  printf '%s\n' 'isaopt-description 1' "changes $isa" \
    "meaning extend to=\$1 a=\$2:s15 for $probe" >"$work/wrong.desc"
  $meanings judge "$isa" "$work/wrong.desc" <"$work/results" | grep -q ": $probe "
  status=0
done
exit $status
