#!/bin/sh
# One flag serves every compiler: it finds the right build, does nothing, or says what is wrong.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

# This stands for /usr/lib, and -iplugindir for the compiler's own folder.
export LD_LIBRARY_PATH="${loader%/*}"
mkdir empty plugin
first_plugin=$plugin
first_release=$("$driver" -dumpfullversion)

for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  release=$("$driver" -dumpfullversion)
  set -- "$driver" -O2 -S "$example"
  "$@" -o stock.s
  "$@" -o direct.s -fplugin="$plugin"
  "$@" -o loaded.s -iplugindir="${plugin%/*}" -fplugin=isaopt.so
  "$@" -o specs.s -specs="$specs" -specs="$specs"
  "$@" -o disabled.s -specs="$specs" -fplugin-arg-isaopt-disable
  ! cmp -s stock.s direct.s || fail "the plugin changed nothing"
  for same in loaded.s specs.s; do cmp direct.s $same; done
  cmp stock.s disabled.s
  "$driver" -E "$example" -specs="$specs" -fplugin-arg-isaopt-disable >/dev/null

  remedy="this compiler is GCC $release.*--with-target-gcc"
  refuses "built for .*$name.*$remedy" "$@" -iplugindir=empty -fplugin=isaopt.so
  refuses "the loader itself" "$@" -iplugindir="${loader%/*}" -fplugin=isaopt.so
  # A driver without a plugin folder must not get one from the sources that it compiles.
  cp "$plugin" plugin
  refuses "$remedy" "$@" -iplugindir=plugin -fplugin=isaopt.so
  if [ "$plugin" != "$first_plugin" ]; then
    refuses "built for GCC $first_release.*$remedy" "$@" -fplugin="$first_plugin"
    refuses "built for GCC $first_release.*$remedy" "$@" -iplugindir="${first_plugin%/*}" \
      -fplugin=isaopt.so
  fi
done

case $(gcc -dumpmachine) in
  powerpc* | ppc* | s390*) exit ;;
esac
gcc -O2 -S "$example" -o stock.s
for flag in -fplugin=isaopt.so -fplugin="$plugin" -specs="$specs"; do
  gcc -O2 -S "$example" -o other.s "$flag" -fplugin-arg-isaopt-report=report >messages 2>&1
  cmp stock.s other.s
  if [ -s messages ] || [ -e report ]; then fail "$flag was not silent in the machine's own gcc"; fi
done
