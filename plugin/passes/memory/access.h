/* What the peepholes share that move, join and reshape the accesses of one block.
 *
 * 1. New code touches only bytes that the old code did, and between the same opaque insns. Calls
 *    and volatile and atomic accesses are opaque.
 * 2. Stores keep their order, and only neighbours are joined.
 * 3. A load passes a store only at a constant distance from it. Types are not asked.
 * 4. The bridge refuses a wider access whose alignment the CPU would mind. */
#ifndef ISAOPT_PASSES_MEMORY_ACCESS_H
#define ISAOPT_PASSES_MEMORY_ACCESS_H

#include "passes/peephole.h"

#define ANY_LOAD (OPERATOR(MEM) | OPERATOR(ZERO_EXTEND) | OPERATOR(SIGN_EXTEND))

/* A MEM that does not update its base, and the insn that has it. */
struct place {
  struct insn *insn;
  const struct expr *memory; /* Null if there is none. */
};

/* Of an insn that only loads a register, perhaps extended; and of one that only stores. */
struct place loaded_place(struct insn *insn);
struct place stored_place(struct insn *insn);

static inline unsigned place_size(struct place place) { return place.memory->width / 8U; }

/* Whether `to` begins a constant number of bytes behind `from`. */
bool place_distance(struct place from, struct place to, int64_t *distance);
/* Whether no insn between these two of its block is opaque, or may store to the place. */
bool place_is_undisturbed(struct place place, const struct insn *from, const struct insn *to);
/* Whether a store may be put off until `to`: no insn up to and with that one is opaque, or may load
 * from the place. */
bool store_may_wait(struct place store, const struct insn *to);
/* The next insn that may write memory, if that is near; or null. */
struct insn *next_writer(const struct insn *insn);
/* Whether it may be accessed at another width. */
bool place_may_change_shape(struct place place);

/* Whether `expr` gives the same in front of these two insns of one block, memory apart. */
bool has_same_inputs(const struct expr *expr, const struct insn *a, const struct insn *b);
/* The only insn that reads what `writer` leaves in `reg`, if that is in its block; or null. */
struct insn *sole_reader(const struct insn *writer, reg_id reg);
/* The insn that gives `reader` the register `expr`, and has no other reader; or null. */
struct insn *private_writer(const struct insn *reader, const struct expr *expr);

/* After allocation: adds to `edit` that a free register takes the address in front of `insn`, for
 * an instruction that allows no index. Gives that register, or null. */
const struct expr *address_in_register(struct editor *editor, struct edit *edit, struct insn *insn,
                                       const struct expr *address, uint64_t avoid);

/* The first MEM in the insn's effects, or null. */
const struct expr *memory_of(const struct insn *insn);
/* Copies the insn's effects, with `to` wherever they read, or store to, `from`. */
void effects_replacing(struct arena *arena, const struct insn *insn, const struct expr *from,
                       const struct expr *to, struct effect *effects);

#endif
