#!/bin/sh
# `isaopt show --block`, on a CPU that the test describes.
set -eu
isaopt=$PWD/isaopt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >toy.desc <<END
isaopt-description 1
changes power a2
timing latency=3 advance=0,0 for lwz
timing latency=1 advance=0,0 for addi
END
printf 'f:\n\tlwz 3,0(4)\n\taddi 3,3,1 # waits\n\n\t.p2align 4\n\taddi 5,5,1\n' >block.s
cat >expected <<END
before: 5 cycles on a2
      01234
   1  Iee..  lwz 3,0(4)
   2  .==I.  addi 3,3,1
   3  ....I  addi 5,5,1
after: 4 cycles on a2
      0123
   1  Iee.  lwz 3,0(4)
   3  .I..  addi 5,5,1
   2  ..=I  addi 3,3,1
END

show() {
  "$isaopt" show --cpu a2 --desc toy.desc --block "$1"
}

show block.s | diff expected -
{ printf '\357\273\277' && sed 's/$/\r/' block.s; } | show - | diff expected -
printf 'L: addi 3,3,1\nbne 0,L\n' | show - | grep -q 'in steady state'
printf 'addi 5,5,1\nstw 5,0(6)\nlwz 3,0(4)\n' | show - | grep -q '^after: the same'
printf 'nop\nbogus 1\n' >bad.s
show bad.s 2>&1 | grep -q "bad.s:2: 'bogus 1' is not an instruction"
if show missing.s || "$isaopt" show --block block.s; then exit 1; fi
