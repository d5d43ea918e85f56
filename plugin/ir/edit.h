/* An edit: insns to remove, add, move and rename, in any number of blocks, and edges to remove,
 * which stand or fall together. Building one leaves the graph as it is.
 *
 * To move or rename an insn is to remove it and add its copy. */
#ifndef ISAOPT_IR_EDIT_H
#define ISAOPT_IR_EDIT_H

#include "ir/graph.h"

/* One block as the edit leaves it. An insn in the list whose `block` is null is new. */
struct revision {
  struct block *block;
  struct insn **insns;
  unsigned count;
};

/* A claim about the entry to a block: `after`, read from the registers of the edited function,
 * equals `before`, read from those of the function as it stands. Both have one width, and neither
 * reads memory, except that `before` may read spill slots.
 *
 * Where no invariant speaks of it, a register is only claimed to keep the bits that are demanded as
 * the function stands. So an edit needs an invariant at every entry where the new code relies on
 * more:
 *
 *   r4:64 = zero_extend(r4:16)       r4 now arrives extended
 *   r3:64 = r10:64                   r3 stands in for r10
 *   r3:64 = r3:64                    r3 is kept alive, or more of its bits are
 *   lt(cr0, 0) = lt(cr7, 0)          other flags answer the same question
 *   eq(cc, 0) = eq(r1:32, r2:32)     the flags still describe r1 and r2
 *
 * A register read in `after` is claimed nothing but its invariants there. */
struct invariant {
  struct block *block;
  const struct expr *after, *before;
};

struct replacement {
  struct insn *original, *current;
};

struct edit {
  struct graph *graph;
  bool failed; /* It was given a null insn, or asked for what cannot be. It will not commit. */
  /* The pass's word that each register that the edit still sets, flags apart, keeps its demanded
   * bits at every point. That lets more notes and debug bindings stand. */
  bool keeps_values;
  uint64_t repurposed; /* The hard registers that this word does not cover. */
  bool recolours;      /* Each replacement gives the same values as before, under other names. */
  struct revision *revisions;
  unsigned revision_count;
  struct invariant *invariants;
  unsigned invariant_count;
  struct replacement *replacements;
  unsigned replacement_count;
  struct flow_edge **removed_edges;
  unsigned removed_edge_count;
  /* The cycles that it saves by its pass's model, if they are to count instead of its prices. */
  double saved_cycles;
  /* The executions of saves and restores that it will spare the prologue and the epilogues. */
  double spared_saves;
};

#ifndef __cplusplus /* C++17 has no designators, and the bridge begins no edit. */
static inline struct edit edit_begin(struct graph *graph) { return (struct edit){.graph = graph}; }
#endif

/* A copy that can grow on its own. */
struct edit edit_fork(const struct edit *edit);

/* An added insn may be null, as editor_select gives, which fails the edit. `old` and `anchor` are
 * insns of the graph that the edit has not removed, or insns that it has added. */
void edit_replace(struct edit *edit, struct insn *old, struct insn *added);
void edit_remove(struct edit *edit, struct insn *old);
void edit_insert_before(struct edit *edit, struct insn *anchor, struct insn *added);
void edit_insert_after(struct edit *edit, struct insn *anchor, struct insn *added);
void edit_insert_at_start(struct edit *edit, struct block *block, struct insn *added);
/* At the end, but in front of an insn that must end the block. */
void edit_insert_at_end(struct edit *edit, struct block *block, struct insn *added);
/* Removes an insn, opaque or not, and gives the copy that must be added somewhere. */
struct insn *edit_take(struct edit *edit, struct insn *old);
/* Puts the `count` insns from `first` on in the order `wanted`, where a copy may stand for any of
 * them. It must be the first change to their block. */
void edit_reorder(struct edit *edit, struct insn *first, struct insn *const *wanted,
                  unsigned count);
/* Removes one way out of a branch, and the branch with it. */
void edit_remove_edge(struct edit *edit, struct flow_edge *edge);
void edit_add_invariant(struct edit *edit, struct block *block, const struct expr *after,
                        const struct expr *before);
/* Whether an invariant at one of the block's successors reads `reg` in the edited function. */
bool edit_invariants_read_at_exit(const struct edit *edit, const struct block *block, reg_id reg);

/* What edit_replace has put in the place of an insn of the graph; or that insn. */
struct insn *edit_current(const struct edit *edit, struct insn *original);
/* Whether an added insn came by edit_replace, in the place of an insn of the graph. */
bool edit_replaces_with(const struct edit *edit, const struct insn *added);

/* The insns that it adds, less those that it removes. */
int edit_growth(const struct edit *edit);
/* The fewer insns that one call of the function executes. */
double edit_executions_saved(const struct edit *edit);
/* Whether all that it adds are copies of all that it removes. */
bool edit_is_motion(const struct edit *edit);
/* The edge out of `block` that it removes, or null. */
const struct flow_edge *edit_removed_edge(const struct edit *edit, const struct block *block);

/* Null for a block that the edit leaves alone. */
struct revision *edit_revision(const struct edit *edit, const struct block *block);
bool revision_keeps(const struct revision *revision, const struct insn *insn);

/* A run of changes between two insns that stay. The added insns stand where the last removed one
 * did. */
struct gap {
  struct insn *preceding, *following; /* They stay. Null at the ends of the block. */
  struct insn *removed;               /* The first to go; all go up to `following`. */
  struct insn *const *added;
  unsigned added_count;
};

/* Steps from a zeroed gap through those of a revision that has not been applied. */
bool revision_next_gap(const struct revision *revision, struct gap *gap);

/* Makes the graph what the edit says. */
void edit_apply(const struct edit *edit);
void edit_print(FILE *out, const struct edit *edit);

#endif
