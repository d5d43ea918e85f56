/* From wanted effects to an instruction that this CPU has, and from an insn to what it prints.
 *
 * The compiler is asked once for each shape, so most proposed insns are only predicted. One is
 * built, and held to its prediction, when its edit is about to be judged. */
#ifndef ISAOPT_SELECT_SELECT_H
#define ISAOPT_SELECT_SELECT_H

#include "select/assembly.h"

/* The answers for one description and one set of the compiler's options. It outlives functions. */
struct selection_cache;
struct selection_cache *selection_cache_create(void);
void selection_cache_destroy(struct selection_cache *cache);

struct selector {
  struct graph *graph;
  struct host *host;
  const struct desc *desc;
  struct selection_cache *cache;
};

/* Proposes one insn with these effects, or gives null. Implied effects are ignored and clobbers are
 * only a preference: the result has those that the machine needs. */
struct insn *select_effects(const struct selector *selector, const struct effect *effects,
                            unsigned count);
/* Gives a proposed insn, or a renamed copy, its RTL. False if that is not what it says. */
bool select_build(const struct selector *selector, struct insn *insn);

const struct assembly *select_assembly(const struct selector *selector, struct insn *insn);
/* Sets `hidden_writes` in every insn of a graph that has just been lifted. */
void select_find_hidden_writes(const struct selector *selector);

/* asm-forms.c: instructions that the compiler has no pattern for, after allocation. Each is an asm,
 * which no pass can select afresh. Null if there is none. */

/* The same instruction as `insn`, stating also that it leaves the rest of `reg` as it was. */
struct insn *select_keeping_upper_bits(const struct selector *selector, struct insn *insn,
                                       reg_id reg);
/* A described instruction, whose register operands are given by id, with this one effect. */
struct insn *select_described(const struct selector *selector, const struct desc_insn *record,
                              const struct desc_inputs *operands, struct effect effect);
/* A form of `insn`, a single set, that also leaves in `flags` how its result compares with zero.
 * `in_range` says that the insn cannot overflow. */
struct insn *select_flag_setting(const struct selector *selector, struct insn *insn,
                                 const struct expr *flags, bool in_range);

/* For those: identifies a built insn, and says whether it may be used. */
bool select_vet(const struct selector *selector, struct insn *insn);

#endif
