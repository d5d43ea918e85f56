#!/bin/sh
# An installed isaopt-rebuild works away from the source and the build folder. It needs Debian's
# archive, for the build root.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
skip_without dpkg-source bwrap mmdebstrap
[ "$("$target-gcc" -dumpversion)" = "${name##*-}" ] || exit 77

make -s -C "$build" install DESTDIR="$PWD/stage" >/dev/null
mkdir -p "plugins/$name"
cp "$plugin" "plugins/$name"
cp -r "$source/testsuite/distro/package" pixel
sed -i '/^Maintainer:/a Build-Depends: zlib1g-dev' pixel/debian/control
cp "$source/testsuite/distro/starts.c" pixel
cp -r pixel before
unset PYTHONPATH
export DEB_CFLAGS_APPEND=-DUSERS_OWN
set -- "$(find stage -name isaopt-rebuild)" --plugins plugins --jobs 1 --output 'two words' \
  --cache "${ISAOPT_CACHE:-cache}"

refuses "no source package's name" "$@" 'a;b'
refuses "no source package's name" "$@" ./absent
refuses 'no chosen .*has the plugin' "$@" --compilers none ./pixel
refuses overlap "$@" --output pixel/inside ./pixel
refuses 'two packages are called pixel' "$@" ./pixel pixel/.

# The second package stands for one that the plugin breaks: its test fails on any edited code.
cat >list <<'END'
./pixel+lto
  test: $DEB_HOST_GNU_TYPE-gcc starts.c -lz -o starts
  test: printf '#!%s script\n' "$PWD/starts" >script && chmod +x script
  test: ./starts sh && env ./starts execvp && bash -c './starts bash; ./script'
  test: make -s --eval 'made: ; ./starts make' made && ./starts
./pixel
  test: readelf -S libc-pixel.so | grep -q note.isaopt || echo 'PASS: left alone'
no-such-package-anywhere
END
! "$@" --list list >table || fail "a lost test is no failure"
cat table
row() {
  grep -Eq "^\\| $1 \\|\$" table || fail "no row matches $1"
}
row 'pixel\+lto \| .* \| 8 \| 8 \| 8 \| [1-9][0-9]* \| [0-9,]+ \| [01]\.[0-9]+ \| same'
row 'pixel \| .* \| 1 \| 1 \| 0 \| .* \| TESTS LOST: 1.*'
row 'no-such-package-anywhere \| .* \| cannot be set up.*'
grep -q 'pixel, .*: left alone' 'two words/table.md' || fail "the lost test is not named"
grep -q 'pixel+lto' 'two words'/*/report.html || fail "the list's report names no package"
grep -q print_pixel 'two words'/*/pixel+lto/report.html || fail "the report names no function"
grep -q -e '-DUSERS_OWN -specs=' 'two words'/*/pixel+lto/isaopt/build.log || fail "a flag is lost"
diff -r pixel before

"$@" --list list ./pixel+lto >again 2>progress
[ "$(grep pixel+lto again)" = "$(grep pixel+lto table)" ] || fail "resuming changed the row"
! grep building progress || fail "a finished package was built again"
