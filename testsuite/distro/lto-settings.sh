#!/bin/sh
# Under LTO a file's arguments hold for its code, wherever GCC moves or copies it.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
argument=-fplugin-arg-isaopt

# Usage: build 'ARGUMENTS FOR own.c' 'FOR THE LINK' [FLAG...]. Leaves "REWRITE FUNCTION" in edits.
# shellcheck disable=SC2086
build() {
  own=$1 link=$2
  shift 2
  set -- "$driver" -O2 -fipa-cp-clone -flto -fPIC -fvisibility=hidden -fopenmp -ftree-parallelize-loops=2 \
    -I"$source/testsuite/distro/lto" "$@"
  "$@" -w -specs="$specs" $own -c "$source/testsuite/distro/lto/own.c"
  [ -e other.o ] || "$@" -w -specs="$specs" -c "$source/testsuite/distro/lto/other.c"
  "$@" -Werror -shared -nostdlib own.o other.o -o linked.so -specs="$specs" $link \
    $argument-check=abort -fopt-info-optimized 2>messages || fail "$(cat messages)"
  sed -n "s/.*isaopt: \\(.*\\) in '\\(.*\\)'\$/\\1 \\2/p" messages |
    sed 's/_sub_I_.*/inlines_own_constructor/' >edits
}

# Every function that holds code of own.c has "own" in its name.
own_edits() { grep -c "$1.* .*own" edits || true; }

for compiler in $TARGET_COMPILERS; do
  use_compiler "$compiler"
  rm -f other.o
  build '' ''
  for function in own_plain own_inlines_other other_inlines_own other_inlines_own_deeply \
    own_constant.constprop own_pointer.isra own_split.part own_parallel._omp_fn own_loop._loopfn \
    inlines_own_constructor; do
    grep -Eq " $function(\\.|\$)" edits || fail "$function is not edited at all: $(sort -u edits)"
  done
  [ "$(grep '_twin$' edits | cut -d' ' -f2 | uniq | wc -l)" = 1 ] || fail "GCC did not merge the twins"

  for partition in one max none; do
    build $argument-disable '' -flto-partition=$partition
    [ "$(own_edits .)" = 0 ] || fail "disable is lost with partition $partition: $(sort -u edits)"
    for function in other_plain other_twin; do
      grep -q " $function\$" edits || fail "disable spread to $function"
    done
  done
  "$driver" -O2 -flto -Wall -Werror -shared -nostdlib own.o other.o -o stock.so 2>messages
  [ ! -s messages ] || fail "a link without the plugin said: $(cat messages)"

  build $argument-passes=extend,compare $argument-passes=extend,rotate
  [ "$(own_edits ^extend)" != 0 ] || fail "the pass that the file and the link share did not run"
  [ "$(own_edits ^extend)" = "$(own_edits .)" ] || fail "passes= is lost: $(sort -u edits)"
  grep -q '^rotate.* other_plain$' edits || fail "passes= spread to another file"

  build $argument-limit=3 '' -flto-partition=one
  [ "$(own_edits .)" = 3 ] || fail "limit= is lost: $(sort -u edits)"
  grep -q ' other_plain$' edits || fail "limit= spread to another file"

  case $family in
    power) inserts='rlwimi rlwimi. rldimi rldimi.' ;;
    *) inserts='risbg risbgn rosbg' ;;
  esac
  printf 'isaopt-description 1\nchanges %s\n# \0\nremove %s\n' "$family" "$inserts" >own.desc
  build $argument-desc=own.desc $argument-desc=own.desc
  grep ' own_plain$' edits >described || true
  mv own.desc moved.desc
  build $argument-desc=moved.desc ''
  [ "$(grep ' own_plain$' edits)" = "$(cat described)" ] || fail "desc= is lost: $(sort -u edits)"
  [ "$(grep -c ' own_plain$' edits)" != "$(grep -c ' other_plain$' edits)" ] ||
    fail "desc= changes nothing, or spread to another file: $(sort -u edits)"
done

echo nonsense >bad.desc
refuses bad.desc:1: "$driver" -O2 -flto -specs="$specs" $argument-desc=bad.desc -c "$example"
