#!/bin/sh
# An installed isaopt-rebuild works away from the source and the build folder.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
skip_without dpkg-buildpackage "$target-g++"
[ "$("$target-gcc" -dumpversion)" = "${name##*-}" ] || exit 77

make -s -C "$build" install DESTDIR="$PWD/stage" >/dev/null
mkdir -p "plugins/$name"
cp "$plugin" "plugins/$name"
cp -r "$source/testsuite/distro/package" pixel
unset PYTHONPATH
export DEB_BUILD_OPTIONS=nocheck DEB_CFLAGS_APPEND=-DUSERS_OWN
set -- "$(find stage -name isaopt-rebuild)" --plugins plugins --jobs 1

"$@" ./pixel+lto | tee table
grep -Eq '^\| pixel\+lto \| .* \| 4 \| [1-9][0-9]* \| .* \| same \|$' table || fail "no edits"
grep -q print_pixel rebuild/*/pixel+lto/report.html || fail "the report names no function"
grep -q -e '-DUSERS_OWN -specs=' rebuild/*/pixel+lto/isaopt/build.log || fail "a flag is lost"
diff -r pixel "$source/testsuite/distro/package"

refuses "no source package's name" "$@" 'a;b'
refuses "no source package's name" "$@" ./absent
refuses 'no chosen .*has the plugin' "$@" --compilers none ./pixel
refuses overlap "$@" --output pixel/inside ./pixel
refuses 'cannot hold the path' "$@" --output 'two words' ./pixel
