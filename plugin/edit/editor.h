/* The one way from a pass to the code. A pass builds an edit, and the editor completes it, weighs
 * it, has it checked, applies it, and brings the facts up to date. */
#ifndef ISAOPT_EDIT_EDITOR_H
#define ISAOPT_EDIT_EDITOR_H

#include "analysis/facts.h"
#include "select/select.h"

struct checker;

struct editor {
  struct graph *graph;
  struct facts *facts;
  struct host *host;
  const struct desc *desc; /* The instruction set and the tuned CPU. */
  struct checker *checker;
  struct selector selector;
  struct lineage *lineage;
  bool is_closing; /* No other pass will follow. */
  unsigned edit_count;
  int room; /* The insns that the function may yet gain. */
  struct workspace *workspaces;
};

/* Null for a function that facts_solve declines. */
struct editor *editor_create(struct selector selector);
void editor_destroy(struct editor *editor);

static inline bool editor_has_room(const struct editor *editor, int growth) {
  return growth <= 0 || growth <= editor->room;
}

static inline struct insn *editor_select(struct editor *editor, const struct effect *effects,
                                         unsigned count) {
  return select_effects(&editor->selector, effects, count);
}

/* Proposes the insn `target = value`, or gives null. */
struct insn *editor_select_set(struct editor *editor, const struct expr *target,
                               const struct expr *value);
/* Proposes `insn` with `target = value` in the place of its effect `set`, or gives null. */
struct insn *editor_select_changed(struct editor *editor, const struct insn *insn,
                                   const struct effect *set, const struct expr *target,
                                   const struct expr *value);

/* What one execution of an insn costs in `block`: lower is better. */
double editor_weight(struct editor *editor, const struct block *block, struct insn *insn);

/* Whether the allocator must load the first operand of this sum with an insn of its own. */
bool needs_reload(const struct graph *graph, const struct insn *insn);

/* Whether new code in front of `position` may read a register that holds the right value there.
 * Before allocation, the life of a hard register must not grow. */
bool editor_may_read(const struct editor *editor, const struct insn *position, reg_id reg);
/* Whether new code in `block` may write a register that is dead there. */
bool editor_may_write(const struct editor *editor, const struct block *block, reg_id reg);
/* A general register for a value that is set in front of `first` and last read by, or in front
 * of, `last` in the same block; or NO_REGISTER. It is none of the hard registers in `avoid`. */
reg_id editor_scratch(struct editor *editor, const struct insn *first, const struct insn *last,
                      unsigned width, uint64_t avoid);

/* Completes the edit by removing, from the blocks that it changes, the insns that it leaves dead.
 * Returns what it saves, weighted by frequency; or -HUGE_VAL if it has failed or breaks one of the
 * laws of laws.c. */
double editor_gain(struct editor *editor, struct edit *edit);

/* Null if the checker accepts the edit, and otherwise its reason. */
const char *editor_judge(struct editor *editor, const struct edit *edit);

/* Applies the edit if it gains and the checker accepts it. The facts are then true of the new
 * code; a removed insn has a null block, and must not be used to walk on. */
bool editor_commit(struct editor *editor, struct edit *edit, const char *rewrite);

/* Applies a new layout if the checker accepts it. Its pass has weighed each step. The graph is then
 * out of date. */
void editor_commit_layout(struct editor *editor, const struct code_layout *old,
                          const struct code_layout *next);

/* Room in which the peepholes of one pass keep what they share. It is zeroed at first, and lasts as
 * long as the editor. `owner` is any address that names it. */
void *editor_workspace(struct editor *editor, const void *owner, size_t size);

#endif
