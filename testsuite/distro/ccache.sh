#!/bin/sh
# The manual's set-up hits while nothing changes, and misses after the plugin or a description does.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
skip_without ccache

cp "$plugin" isaopt.so
sed -i "s|$plugin|$loader|" "$specs"
cp "$(find "$source/machine-descs" -name "$family.desc")" own.desc
export CCACHE_DIR="$PWD/cache" CCACHE_CONFIGPATH=/dev/null
export CCACHE_EXTRAFILES="$PWD/isaopt.so:$PWD/own.desc"

# Usage: compile_is direct_cache_hit|cache_miss WHEN
compile_is() {
  ccache --zero-stats >/dev/null
  ccache "$driver" -O2 -c "$example" -iplugindir="$PWD" -specs="$specs" \
    -fplugin-arg-isaopt-desc=own.desc
  ccache --print-stats | grep -q "^$1.1\$" || fail "no $1 $2"
}

compile_is cache_miss "at first"
compile_is direct_cache_hit "the second time"
printf '\0' >>isaopt.so
compile_is cache_miss "after the plugin changed"
echo '# Changed.' >>own.desc
compile_is cache_miss "after the description changed"
compile_is direct_cache_hit "in the end"
