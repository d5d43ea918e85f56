#!/bin/sh
# However the plugin is loaded, and in each of its modes, ccache hits while nothing changes, and
# misses after the plugin or a description does. It serves no unit that is to be reported on.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
skip_without ccache

mkdir own
cp "$plugin" own
sed -i "s|$plugin|$loader|" "$specs"
printf 'isaopt-description 1\nchanges %s\n' "$family" >own.desc
echo 'int twice(int x) { return 2 * x; }' >twice.c
export CCACHE_CONFIGPATH=/dev/null LD_LIBRARY_PATH="${loader%/*}"

# Usage: compile_is RESULT WHEN [ARGUMENT]
# shellcheck disable=SC2086
compile_is() {
  : >results
  # Ccache takes a file that is as new as the command for one that is still being written.
  touch -d 2020-01-01 own/isaopt.so own.desc twice.c
  env $mode CCACHE_STATSLOG=results CCACHE_SLOPPINESS=include_file_ctime \
    ccache "$driver" -O2 -MMD -c twice.c -iplugindir="$PWD/own" "$flag" \
    -fplugin-arg-isaopt-desc=own.desc ${3-}
  grep -qx "$1" results || fail "no $1 $2, with $mode $flag: $(cat results)"
}

for flag in -fplugin=isaopt -fplugin=isaopt.so -fplugin="$PWD/own/isaopt.so" -specs="$specs"; do
  for mode in CCACHE_DIRECT=1 CCACHE_NODIRECT=1 CCACHE_DEPEND=1; do
    CCACHE_DIR=$(mktemp -d -p "$PWD")
    export CCACHE_DIR
    hit=direct_cache_hit
    [ $mode != CCACHE_NODIRECT=1 ] || hit=preprocessed_cache_hit
    compile_is cache_miss "at first"
    compile_is $hit "the second time"
    printf '\0' >>own/isaopt.so
    compile_is cache_miss "after the plugin changed"
    echo '# Changed.' >>own.desc
    compile_is cache_miss "after the description changed"
    compile_is $hit "in the end"
    for _ in 1 2; do
      compile_is cache_miss "with a report" -fplugin-arg-isaopt-report=report
      rm report/twice.c-*.json
    done
  done
done
