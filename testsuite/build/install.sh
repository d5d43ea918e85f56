#!/bin/sh
# `make install` puts a working plugin in each compiler's folder; `make uninstall` leaves nothing.
set -eux
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
MAKEFLAGS='' make install DESTDIR="$stage" PLUGIN_ROOT=

for compiler in $TARGET_COMPILERS; do
  IFS=: read -r _ _ driver folder <<END
$compiler
END
  "$driver" -iplugindir="$stage$folder" -fplugin=isaopt -fplugin-arg-isaopt-version -O2 -S \
    "${srcdir:?}/doc/example.c" -o /dev/null | grep isaopt
done
"$(find "$stage" -type f -path '*/bin/isaopt')" --version

MAKEFLAGS='' make uninstall DESTDIR="$stage" PLUGIN_ROOT=
test -z "$(find "$stage" -type f)"
