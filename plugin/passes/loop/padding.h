/* The nops in front of an aligned block are executed by a path that falls into it. They are worth
 * that only if the block's code then spans fewer of the aligned units in which it is fetched.
 *
 *   before:  .p2align 4       after:  .p2align 4,,7
 *      loop: 6 instructions     loop: 6 instructions
 *
 * These 24 bytes span two units unless they start 12 bytes into one, which one nop mends. */
#ifndef ISAOPT_PASSES_LOOP_PADDING_H
#define ISAOPT_PASSES_LOOP_PADDING_H

#define PADDING_REWRITE "loop.padding"

enum { NOP_BYTES = 4 };

/* The most bytes of padding that let `code_bytes` span one unit less. */
static inline unsigned useful_padding(unsigned alignment, unsigned code_bytes) {
  return (code_bytes - 1) % alignment;
}

/* How many nops that leaves, on average over all lengths and places. */
static inline double mean_padding(unsigned alignment) {
  const double nops = alignment > NOP_BYTES ? (double)alignment / NOP_BYTES : 1;
  return (nops * nops - 1) / (6 * nops);
}

#endif
