#!/bin/sh
# The man pages have an entry for every command and every argument.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

# Usage: expect_entries PAGE. Reads a help text, whose entries are indented.
expect_entries() {
  entries=$(sed -n 's/^  \([a-z][a-z-]*\)[ =].*/\1/p')
  [ -n "$entries" ] || fail "the help for $1 lists nothing"
  for entry in $entries; do
    grep -EA1 '^\.(TP|SS)' "$source/doc/$1" | grep -Eq "^(\\.(BI?|SS) |.fB)$entry\\b" ||
      fail "$1 lacks $entry"
  done
}

"$build/isaopt" --help | expect_entries isaopt.1
options=$("$PYTHON" "$source/plugin/rebuild/rebuild.py" --help | sed -n 's/^  --\([a-z]*\) .*/\1/p')
for option in ${options:?}; do
  grep -qF ".BI \\-\\-$option " "$source/doc/isaopt-rebuild.1" || fail "no entry for --$option"
done
"$driver" -specs="$specs" -fplugin-arg-isaopt-help -fsyntax-only "$example" |
  expect_entries isaopt-plugin.7
