#!/bin/sh
# Each recipe, as the manual gives it, brings the plugin to the compiler and to an LTO link, in C and
# C++, and keeps the distribution's flags, wherever those come from.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
export CC="$driver" CXX host_alias="$target" HOME="$scratch"
CXX=$(driver_for g++)
skip_without libtoolize cmake meson ninja rpmbuild dpkg-buildpackage "$CXX"

compiling='-g -O2 -flto -fstack-protector-strong' preprocessing=-D_FORTIFY_SOURCE=2
linking='-Wl,-z,now'

# Usage: follow HEADING. Runs the first block of commands under it.
follow() {
  sed -n "/^##* $1\$/,/^\`\`\`\$/p" "$source/doc/packaging.md" |
    sed "1,/^\`\`\`sh\$/d; \$d; s|/usr/share/isaopt/isaopt.specs|$specs|" >"$scratch/recipe"
  [ -s "$scratch/recipe" ] || fail "the manual has no recipe under '$1'"
  # People's shells allow unset variables.
  set +u
  # shellcheck disable=SC1091
  . "$scratch/recipe"
  set -u
}

export_flags() {
  export CFLAGS="$compiling" CXXFLAGS="$compiling" CPPFLAGS="$preprocessing" LDFLAGS="$linking"
}

# Usage: try FUNCTION. It builds in a fresh copy of the package.
try() (
  name=$1
  rm -rf package report .rpmmacros
  cp -r "$source/testsuite/distro/package" .
  cd package
  "$1"
  for library in c cxx; do
    readelf --wide --all "$(find . -name "lib$library-pixel.so" | head -n 1)" >contents
    for sign in __stack_chk_fail 'snprintf.*_chk' BIND_NOW .debug_info; do
      grep -q "$sign" contents || fail "lib$library-pixel.so lost $sign"
    done
    grep -q '"rewrite"' ../report/lib$library-pixel*.json || fail "no edit in lib$library-pixel.so"
  done
  ls ../report/pixel.c-* ../report/pixel-cxx.cc-* || fail "a compilation lacked the plugin"
)

with_dpkg() {
  export DEB_CFLAGS_APPEND=-flto DEB_CXXFLAGS_APPEND=-flto
  follow dpkg
}

run_rpmbuild() {
  follow RPM
  rpmbuild -bc --build-in-place --target "${target%%-*}" "$@" pixel.spec
}

with_rpm_macros() {
  printf '%%build_%s %%{late}\n' cflags cxxflags >~/.rpmmacros
  echo "%build_ldflags $linking" >>~/.rpmmacros
  run_rpmbuild --define "late $compiling $preprocessing"
}

with_rpm_environment() {
  export_flags
  run_rpmbuild
}

with_autotools() {
  export_flags
  autoreconf -i
  follow Autotools
  rm -r ../report
  make
}

run_cmake() {
  follow CMake
  cmake --build build
}

# CMake reads no CPPFLAGS, so distributions put them in CFLAGS.
with_cmake_environment() {
  compiling="$compiling $preprocessing"
  export_flags
  run_cmake
}

with_cmake_toolchain() {
  printf 'set(CMAKE_%s_FLAGS "%s" CACHE STRING "" FORCE)\n' C "$compiling $preprocessing" \
    CXX "$compiling $preprocessing" SHARED_LINKER "$linking" >toolchain.cmake
  export CMAKE_TOOLCHAIN_FILE="$PWD/toolchain.cmake"
  run_cmake
}

run_meson() {
  printf "[binaries]\nc = '%s'\ncpp = '%s'\n" "$CC" "$CXX" >>cross.ini
  printf '[properties]\nskip_sanity_check = true\n' >>cross.ini
  meson setup build --buildtype=plain --cross-file cross.ini
  follow Meson
  ninja -C build
}

with_meson_environment() {
  export_flags
  run_meson
}

with_meson_cross_file() {
  list=$(echo "['$compiling $preprocessing']" | sed "s/ /', '/g")
  echo '[built-in options]' >cross.ini
  printf "%s_args = %s\n" c "$list" cpp "$list" c_link "['$linking']" cpp_link "['$linking']" >>cross.ini
  run_meson
}

follow 'The flag'
for recipe in dpkg rpm_macros rpm_environment autotools cmake_environment cmake_toolchain \
  meson_environment meson_cross_file; do
  try with_$recipe
done
