/* Functions where the tempting rewrite is wrong. Each is defined for every input. */
#include "exercise.h"

KEEP static uint64_t widen(int32_t x) { return (uint64_t)(int64_t)x; }

/* A record-form add tests 64 bits, but only the low word of this sum counts. */
SUBJECT(add32_zero) {
  uint32_t s = (uint32_t)a + (uint32_t)b;
  return s == 0 ? c : c * 3 + s;
}

/* Bit 31 is the sign here; a record-form subtract would report bit 63. */
SUBJECT(sub32_sign) {
  int32_t d = (int32_t)((uint32_t)a - (uint32_t)b);
  return d < 0 ? c * a : c + (uint32_t)d;
}

/* The sign of a wrapped difference is not the signed order of its operands. */
SUBJECT(sub_overflow) {
  uint64_t d = a - b;
  return (int64_t)a < (int64_t)b ? c * d : d;
}

/* A signed add that overflows sets condition code 3, which hides the sign of the sum. */
SUBJECT(add_overflow_cc) {
  int64_t s = (int64_t)(a + b);
  return s > 0 ? c * s : c ^ s;
}

/* A word mask that wraps round fills the upper half, so the extension must stay. */
SUBJECT(wrap_mask) {
  uint32_t x = a;
  return (uint64_t)((x << 7 | x >> 25) & 0xff0000ffu) + b;
}

/* A word insert leaves the old upper half in place, so the extension must stay. */
SUBJECT(insert_keeps_top) {
  return (uint64_t)(((uint32_t)a & 0xfffff00fu) | ((uint32_t)b << 4 & 0xff0)) + c;
}

/* This field straddles bit 32, out of reach of a word rotate. */
SUBJECT(field_crosses_word) { return (a >> 27 & 0x3ff) << 2; }

/* The mask keeps some copied sign bits, so the shift is not a rotate. */
SUBJECT(sign_copies_kept) { return (uint64_t)((int64_t)a >> 56) & 0xff0; }

/* The fields share a bit, so an insert would lose what the OR keeps. */
SUBJECT(overlapping_or) { return (a & 0x1ff) | (b & 0xff) << 8; }

/* Rotate-and-insert takes its sign from bit 63, not from the top of the word. */
SUBJECT(risbg_sign) {
  int32_t x = (int32_t)((uint32_t)(a >> 12) & 0xffffff00u);
  return x < 0 ? b * c : b + (uint32_t)x;
}

/* Rotate-and-OR sets the condition code from the selected bits only, not the whole result. */
SUBJECT(rosbg_partial_cc) {
  uint64_t x = a | (b >> 8 & 0xff00);
  return x == 0 ? c : x * c;
}

/* The first test is still pending, so a record form for the second would overwrite it. */
SUBJECT(cr0_still_live) {
  uint64_t x = a & 0x11, y = (b >> 5) & (c >> 3);
  uint64_t p = x ? b : c, q = y ? a : 9, r = x ? y : a;
  return p * q + r;
}

/* The two compares have the same operands but order them differently. */
SUBJECT(signed_vs_unsigned) {
  if ((int64_t)a < (int64_t)b)
    c = c * 5 + 1;
  if (a < b)
    c ^= a;
  return c;
}

/* The callee relies on its caller to sign-extend, though the argument is only a word. */
SUBJECT(arg_extension) { return widen((int32_t)((uint32_t)a * (uint32_t)b)) ^ c; }

/* A sign-extended word is not a zero-extended one; both extensions are needed. */
SUBJECT(sign_then_zero) {
  int32_t x = (int32_t)a >> 3;
  return (uint64_t)(uint32_t)x * b + (uint64_t)(int64_t)x;
}

/* Only one of the paths into the join leaves the upper half clear. */
SUBJECT(one_dirty_path) {
  uint32_t x = (uint32_t)a >> 4;
  if (c & 1)
    x = x * (uint32_t)b - 77;
  return (uint64_t)x + c;
}

/* The carry out of a word is not the carry out of the register. */
SUBJECT(word_carry) {
  const uint32_t sum = (uint32_t)a + (uint32_t)b;
  return c + sum + (sum < (uint32_t)a);
}

/* Nor is the borrow. */
SUBJECT(word_borrow) {
  const uint32_t difference = (uint32_t)a - (uint32_t)b;
  return (uint32_t)a < (uint32_t)b ? c * difference : c - difference;
}

/* A rotate of the doubleword brings in bits that a rotate of its low word does not. */
SUBJECT(word_rotate_of_doubleword) {
  return ((a << 8 | a >> 56) & 0xffff) + (uint32_t)(b << 40 | b >> 24);
}

/* Known bits make either mask idle, and unread bits the other. They cannot both go. */
SUBJECT(both_masks) {
  uint64_t value = a & 0xff;
  for (unsigned i = c & 3; i; i--)
    value = (value ^ b) & 0xff;
  return (value & 0xff) * b;
}

KEEP static int32_t narrow_result(uint64_t a, uint64_t b) {
  return (int32_t)((uint32_t)a + (uint32_t)b);
}

/* The caller relies on its callee to extend the result. */
SUBJECT(result_extension) { return (uint64_t)narrow_result(a, b) ^ c; }

struct boxed {
  int32_t value;
};

KEEP static uint64_t unbox(struct boxed box) { return (uint64_t)box.value; }

/* A word in a structure is not promoted, so the callee extends it. */
SUBJECT(unpromoted_argument) { return unbox((struct boxed){(int32_t)(a * b)}) + c; }

int main(void) {
  EXERCISE(add32_zero);
  EXERCISE(sub32_sign);
  EXERCISE(sub_overflow);
  EXERCISE(add_overflow_cc);
  EXERCISE(wrap_mask);
  EXERCISE(insert_keeps_top);
  EXERCISE(field_crosses_word);
  EXERCISE(sign_copies_kept);
  EXERCISE(overlapping_or);
  EXERCISE(risbg_sign);
  EXERCISE(rosbg_partial_cc);
  EXERCISE(cr0_still_live);
  EXERCISE(signed_vs_unsigned);
  EXERCISE(arg_extension);
  EXERCISE(sign_then_zero);
  EXERCISE(one_dirty_path);
  EXERCISE(word_carry);
  EXERCISE(word_borrow);
  EXERCISE(word_rotate_of_doubleword);
  EXERCISE(both_masks);
  EXERCISE(result_extension);
  EXERCISE(unpromoted_argument);
  return 0;
}
