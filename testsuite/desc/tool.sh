#!/bin/sh
# The commands `isaopt import` and `isaopt show`, as a user meets them.
set -eux
records=${srcdir:?}/testsuite/desc/records.json
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out="$work/my descriptions"

# Usage: refused STATUS MESSAGE ARGUMENT...
refused() {
  want=$1 message=$2 status=0
  shift 2
  ./isaopt "$@" 2>"$work/errors" || status=$?
  test "$status" = "$want"
  grep -F -- "$message" "$work/errors"
}

imported_as_expected() {
  (cd "$out" && cat ./*) | diff -u "$srcdir/testsuite/desc/records.expected" -
}

./isaopt import --release 'a test' --output "$out" "$records"
imported_as_expected
./isaopt show --desc "$out/power.desc" --desc "$out/slow.desc" --cpu slow 'twice 1,2' |
  grep -F 'twice 1,2 is plus T=1 A=2 B=2'

# After a failure the old files are whole, even those of a good first argument.
head -n 20 "$records" >"$work/cut.json"
refused 1 'cut.json:21:' import --output "$out" "$records" "$work/cut.json"
sed 's/printU5ImmOperand/printOddly/' "$records" >"$work/odd.json"
refused 1 "odd.json: record 'HOP' has an operand, 'M', of unknown type" \
  import --output "$out" "$work/odd.json"
echo '[]' >"$work/other.json"
refused 1 'not the output of llvm-tblgen' import --output "$out" "$work/other.json"
truncate -s 257M "$work/huge.json"
refused 1 'at most 256 MiB' import --output "$out" "$work/huge.json"
refused 1 'No such file' import --output "$out" "$work/missing.json"
refused 1 'Not a directory' import --output "$work/other.json" "$records"
imported_as_expected

./isaopt show rldicl --cpu power9 >"$work/shown"
grep 'SH  *immediate u6: 0 to 63' "$work/shown"
grep 'record form  *rldicl\.' "$work/shown"
grep 'latency  *2$' "$work/shown"
./isaopt show JNE | grep 'JNE is an alias of brc'
./isaopt show i64.extend8_s | grep 'extend width=64 to=dst a=src:s8'
refused 1 "'rldicx' is not a known instruction" show rldicx
refused 1 "no model of 'power99'" show --cpu power99 add
refused 2 'Usage: isaopt show' show --bogus
refused 2 "'frob' is not a command" frob
