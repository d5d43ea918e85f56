#!/bin/sh
# Usage: list-peepholes.sh 'PASS...' PASS/NAME.c...
# Prints a C header that lists each pass's peepholes, in the order given.
set -eu
passes=$1
shift
names=$(printf '%s\n' "$@" | sed -E 's,.*/([^/]+)/([^/]+)\.c$,\1_\2,; s/-/_/g')
echo '#include "passes/peephole.h"'
echo "$names" | sed 's/.*/extern const struct peephole &;/'
for pass in $passes; do
  echo "static const struct peephole *const ${pass}_peepholes[] = {"
  echo "$names" | sed -n "s/^${pass}_.*/  \&&,/p"
  echo '  NULL};'
done
