#!/bin/sh
# Dependencies and line markers name the plugin and the descriptions, and disturb nothing else.
# shellcheck source=testsuite/distro/common.sh
. "${srcdir:?}/testsuite/distro/common.sh"

cp "$example" .
printf 'isaopt-description 1\nchanges %s\n' "$family" >'own one.desc'
with_plugin() {
  "$driver" -specs="$specs" -fplugin-arg-isaopt-desc='own one.desc' \
    -fplugin-arg-isaopt-report=report "$@"
}

for kind in -MD -MMD; do
  with_plugin -O2 $kind -MP -c example.c
  touch -d '1 minute ago' example.c 'own one.desc'
  printf 'example.o:\n\t@echo again\n' >>example.d
  for changed in "$plugin" 'own one.desc'; do
    [ "$(make -sf example.d -W "$changed")" = again ] || fail "$kind does not name $changed"
  done
  make -qf example.d || fail "$kind leaves the object out of date"
done
with_plugin -fplugin-arg-isaopt-desc=absent.desc -M example.c >absent.d
! grep absent.desc absent.d || fail "make would look for a file that is not there"

printf '#define TWO 2\nSECTIONS { . = TWO; }\n' >script.ld
printf '#define TWO 2\n.long TWO\n' >data.S
"$driver" -E example.c -o stock.i
for input in '-P -xc script.ld' '-dM example.c' data.S '-M data.S' '-fpreprocessed -xc stock.i'; do
  # shellcheck disable=SC2086
  [ "$(with_plugin -E $input)" = "$("$driver" -E $input)" ] || fail "-E $input prints something else"
done

# Preprocessing apart, as distcc and -save-temps do, leaves no trace in the object.
set -- -O2 -g3 -gno-record-gcc-switches -std=c99 -Werror -Wall -pedantic
with_plugin "$@" -E example.c -o marked.i
grep -qF " \"$plugin\"" marked.i || fail "no line marker names the plugin"
# Perl's makedepend, for one, takes each marker but GCC's own for a file.
sed -n '/<built-in>\|<command-line>/d; s/^# [0-9]* "\(.*\)".*/\1/p' marked.i | while read -r file; do
  [ -e "$file" ] || fail "a line marker names '$file', which is no file"
done
"$driver" "$@" -E example.c -o stock.i
for file in stock marked; do with_plugin "$@" -S $file.i; done
cmp stock.s marked.s

echo '#define FROM_PCH 1' >all.h
with_plugin -O2 -MD all.h
echo '#error "the precompiled header was not used"' >all.h
printf '#include "all.h"\nint one(void) { return FROM_PCH; }\n' >user.c
with_plugin -O2 -MD -c user.c
with_plugin -O2 -save-temps -fpch-preprocess -c user.c

# Only the compiler proper may read a pipe.
printf 'isaopt-description 1\nchanges %s\n' "$family" |
  with_plugin -O2 -save-temps -fplugin-arg-isaopt-desc=/dev/stdin -c example.c
