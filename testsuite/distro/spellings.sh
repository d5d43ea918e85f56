#!/bin/sh
# Beside the installed specs file, the plugin may be named in any other way, and any number of times.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

# Under -B, this folder stands for the compiler's own.
ln -s "${plugin%/*}" plugin
make -s -C "$build" install-data-local pkgdatadir="$PWD" loaderdir="${loader%/*}" \
  TARGET_COMPILERS="$name:$family:$driver:$PWD/plugin"

# Read twice, this description is an error.
case $family in
  power) inserts='rlwimi rlwimi. rldimi rldimi.' ;;
  *) inserts='risbg risbgn rosbg' ;;
esac
printf 'isaopt-description 1\nchanges %s\nremove %s\n' "$family" "$inserts" >own.desc
argument=-fplugin-arg-isaopt-desc=own.desc
printf '%%include <%s>\n\n*cc1:\n+ %s\n' "$specs" $argument >own.specs

set -- "$driver" -B"$PWD" -O2 "$example"
"$@" -S -o wanted.s -fplugin=isaopt $argument
grep -q own.desc wanted.s || fail "the description was not used"
for other in '' -fplugin=isaopt -fplugin=isaopt.so -fplugin="$PWD/plugin/isaopt.so" \
  -fplugin="$loader" -specs="$specs" -specs=own.specs $argument \
  '-fplugin=isaopt -fplugin=isaopt.so -fplugin=isaopt'; do
  for flags in "-specs=own.specs $other" "$other -specs=own.specs -save-temps"; do
    # shellcheck disable=SC2086
    "$@" -S -o got.s $flags || fail "$flags does not compile"
    cmp wanted.s got.s || fail "$flags gives other code"
  done
done
"$@" -flto -o linked -fplugin=isaopt -specs=own.specs -fplugin=isaopt.so
grep -q own.desc linked || fail "the link did not run the plugin"
