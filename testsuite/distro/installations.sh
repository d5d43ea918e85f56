#!/bin/sh
# Usage: installations.sh TARBALL PACKAGES-FOLDER
# The packages, the tarball and a git clone each install, work with their source gone, and leave
# nothing behind. Each is tried on a private overlay of the system, which needs root.
tarball=$(realpath "$1")
packages=$(realpath "$2")
if [ "${3-}" != --private ]; then
  exec unshare --mount "$0" "$1" "$2" --private
fi
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

overlaid="usr etc var"
mkdir layers
mount -t tmpfs none layers
for folder in $overlaid; do
  mkdir "layers/$folder" "layers/$folder.work"
  mount -t overlay none "/$folder" \
    -o "lowerdir=/$folder,upperdir=$PWD/layers/$folder,workdir=$PWD/layers/$folder.work"
done
trap 'umount -l "$scratch/layers"; rm -rf "$scratch"' EXIT
cp "$example" .

expect_working() {
  "$driver" -O2 example.c -o stock
  for flag in -fplugin=isaopt.so -fplugin=isaopt -specs=/usr/share/isaopt/isaopt.specs; do
    "$driver" -O2 -flto "$flag" -fplugin-arg-isaopt-report=report example.c -o changed
    [ "$(run ./changed)" = "$(run ./stock)" ] || fail "$1: $flag changed the program's output"
    /usr/bin/isaopt report report >/dev/null
    expect_edits report "$1, with $flag"
  done
  gcc -O2 -fplugin=isaopt.so -c example.c
  /usr/bin/isaopt-rebuild --help >/dev/null
  ls /usr/share/man/man1/isaopt.1* /usr/share/man/man7/isaopt-plugin.7* >/dev/null
}

expect_nothing_left() {
  left=$(find layers/usr -path '*isaopt*')
  [ -z "$left" ] || fail "$1 left $left"
  echo "$1: installs, works and uninstalls"
}

# Usage: try_source WHAT. It is in tree/.
try_source() {
  (cd tree && ./configure --quiet --prefix=/usr --with-target-gcc="$driver" &&
    make --silent -j"${JOBS:-$(nproc)}" && make --silent install) >log 2>&1 || fail "$(cat log)"
  mv tree away
  expect_working "$1"
  mv away tree
  make --silent -C tree uninstall >/dev/null
  rm -rf tree
  expect_nothing_left "$1"
}

lintian --fail-on error,warning "$packages"/*.changes
package=$(echo "$packages/isaopt-gcc-${name##*-}-$target"_*.deb)
[ -f "$package" ] || package=$(echo "$packages/isaopt-gcc-${name##*-}"_*.deb)
dpkg-deb --field "$package" Depends | grep -q ", gcc-${name##*-}[^ ]* (= " ||
  fail "$package does not depend on its exact compiler"
dpkg --path-include='*' --install "$packages"/isaopt_*.deb "$package" >/dev/null
expect_working "the packages"
dpkg --purge "$(dpkg-deb --field "$package" Package)" isaopt >/dev/null
expect_nothing_left "the packages"

mkdir tree
tar -xf "$tarball" -C tree --strip-components=1
try_source "the tarball"

if [ -e "$source/.git" ]; then
  git clone --quiet "file://$source" tree
  (cd tree && autoreconf -i 2>/dev/null)
  try_source "a clone"
fi
