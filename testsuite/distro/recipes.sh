#!/bin/sh
# The manual's recipes bring the plugin into a shared library's LTO link in each build system.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"
skip_without libtoolize cmake meson ninja rpmbuild dpkg-buildflags

printf '%%include <%s>\n\n*cc1:\n+ -fplugin-arg-isaopt-report=%s\n' "$specs" "$PWD/report" \
  >report.specs
flag=-specs=$PWD/report.specs
mkdir project
cd project
cp "$example" .
report=$scratch/report

cat >configure.ac <<'END'
AC_INIT([example], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies])
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
END
printf 'lib_LTLIBRARIES = libexample.la\nlibexample_la_SOURCES = example.c\n' >Makefile.am
autoreconf -i
(
  export DEB_CFLAGS_APPEND="$flag -flto" DEB_LDFLAGS_APPEND="$flag"
  eval "$(dpkg-buildflags --export=sh)"
  ./configure --quiet --host="$target" CC="$driver"
  rm -rf "$report"
  make
)
expect_edits "$report" "a libtool build with dpkg's flags"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.13)
project(example C)
add_library(example SHARED example.c)
END
CC=$driver CFLAGS=$flag cmake -B cmake-build -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
rm -rf "$report"
cmake --build cmake-build
expect_edits "$report" "a CMake build"

printf "project('example', 'c')\nshared_library('example', 'example.c')\n" >meson.build
cat >machine.ini <<END
[binaries]
c = '$driver'
[properties]
skip_sanity_check = true
END
meson setup meson-build --cross-file machine.ini --buildtype=release -Db_lto=true \
  -Dc_args="$flag" -Dc_link_args="$flag"
rm -rf "$report"
meson compile -C meson-build
expect_edits "$report" "a Meson build"

cat >example.spec <<END
Name: example
Version: 1
Release: 1
Summary: An example
License: GPL-3.0-or-later
%description
%build
%set_build_flags
$driver \$CFLAGS -flto -fPIC -c $example
$driver -O2 -shared example.o \$LDFLAGS
END
cat >.rpmmacros <<END
%build_cflags %{optflags} $flag
%build_ldflags $flag
END
HOME=$PWD rpmbuild -bc --target "${target%%-*}" --define 'optflags -O2' example.spec
expect_edits "$report" "an RPM build"
