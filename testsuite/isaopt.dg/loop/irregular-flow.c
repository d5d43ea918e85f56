/* Blocks move around irreducible loops, computed gotos, asm goto and jump tables. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fchecking -fno-gcse" } */
#include "tails.h"

KEEP_HOT long irreducible(const struct link *chain, const long *from, long *odd) {
  const long *const first = odd;
  if (*from & 4)
    goto sort;
find:
  FIND(chain, *from, return odd - first)
sort:
  SORT_OUT(if (value == 6) {
    chain = links;
    goto find;
  });
  return chain->key;
}

/* The dispatch is too long for GCC to copy. */
KEEP_HOT long interpret(const uint32_t *code, long *slots) {
  static const void *const operations[] = {&&stop, &&add, &&flip, &&skip};
  long *slot;
  long *other;
  long operand;
  for (;;) {
    const uint32_t word = *code++;
    slot = slots + (word >> 2 & 3);
    other = slots + (word >> 4 & 3);
    operand = word >> 8;
    goto *operations[word & 3];
  add:
    *slot += *other + operand;
    continue;
  flip:
    *slot ^= *other - operand;
    continue;
  skip:
    code += *slot & operand;
  }
stop:
  return *slot + *other + operand;
}

#ifdef __s390__
#define JUMP_IF_ZERO "ltr %0,%0; je %l1"
#define FLAGS "cc"
#else
#define JUMP_IF_ZERO "cmpwi %0,0; beq %l1"
#define FLAGS "cr0"
#endif

KEEP_HOT long with_asm_goto(const struct link *chain, const long *from, long *odd) {
  SORT_OUT(__asm__ goto(JUMP_IF_ZERO
                        :
                        : "r"((int)value & 12)
                        : FLAGS
                        : small);
           continue; small
           : FIND(chain, value + 4, return -1));
  return chain->key;
}

KEEP_HOT long with_table(const struct link *chain, const long *from, long *odd) {
  for (; *from; from++) {
    switch (*from) {
    case 1:
      odd[0]++;
      break;
    case 2:
      odd[1] ^= odd[0];
      break;
    case 3:
      FIND(chain, 7, return -1) break;
    case 4:
      odd[2] -= 5; /* Falls through. */
    case 5:
      odd[3] += odd[2];
      break;
    case 6:
      chain = links;
      break;
    case 7:
      return chain->key;
    default:
      odd[1] *= 3;
    }
  }
  return chain->step;
}

int main(void) {
  static const long values[] = {5, 6, 7, 1, 3, 8, 6, 9, 2, 4, 3, 1, 6, 5, 12, 0};
  static const uint32_t code[] = {0x305, 0x716, 0x107, 0x221, 0x10b, 0x93e, 0x419, 0x124, 0};
  long odd[32] = {0};
  for (int start = 0; values[start]; start++) {
    __builtin_printf("%ld ", irreducible(links, values + start, odd));
    __builtin_printf("%ld ", with_asm_goto(links, values + start, odd));
    __builtin_printf("%ld ", with_table(links, values + start, odd));
    __builtin_printf("%ld\n", interpret(code + start % 8, odd));
  }
  return 0;
}

/* { dg-final { prints-as-stock } } */
/* { dg-final { fired irreducible loop.copied-tail } } */
/* { dg-final { fired interpret loop.copied-tail } } */
/* { dg-final { insns-match interpret {(bctr|br %r1;).*(bctr|br %r1\M)} } } */
/* { dg-final { fired with_asm_goto loop.copied-tail } } */
/* { dg-final { fired with_table loop.moved-block } } */
