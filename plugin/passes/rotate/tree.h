/* The insns of one block that move and join bits on their way to a root. */
#ifndef ISAOPT_PASSES_ROTATE_TREE_H
#define ISAOPT_PASSES_ROTATE_TREE_H

#include "edit/editor.h"
#include "passes/rotate/search.h"

enum { MAX_MEMBERS = 24 };

/* Which known bits of the sources may be used. An edit that changes undemanded bits can void the
 * facts that depend on them. */
enum trust {
  TRUST_ALL,
  TRUST_LOCAL,    /* Those that are demanded, or that the source's definition shows by itself. */
  TRUST_DEMANDED, /* For an edit that may change that definition too. */
};

struct member {
  struct insn *insn;
  bool dies; /* Only members that die read its result. The root dies. */
  struct origins value;
};

/* The register of a source, and the insn that wrote it; null for one in an earlier block. */
struct leaf {
  reg_id reg;
  const struct insn *writer, *reader;
};

struct tree {
  struct editor *editor;
  struct search *search; /* Holds the sources. */

  /* How to grow it. */
  enum trust trust;
  bool through_shared;   /* Members need not die. */
  bool through_logic;    /* Members other than the root may join bits that overlap. */
  struct insn *only;     /* If set, the one member besides the root, of any block. It dies. */
  bool keeps_undemanded; /* The goal holds all the bits that the root defines. */
  bool may_stand_alone;  /* The root is tree enough. */
  const struct insn *barred[MAX_MEMBERS];
  unsigned barred_count;

  struct member members[MAX_MEMBERS]; /* The root, and then backwards. */
  unsigned member_count;
  struct leaf leaves[MAX_SOURCES];
  struct origins goal;
  struct insn *position; /* The member in whose place new code can read every source. */
  uint64_t setting;      /* A hash of what a step's price there depends on. Set by tree_plan. */

  /* Whether growing it another way might give another goal. */
  bool met_shared, met_logic, met_distrusted;
};

/* Whether an insn could be a member. Quick. */
bool moves_bits(const struct editor *editor, const struct insn *insn);

/* Fills in all that follows the settings. False if too few members die. */
bool tree_grow(struct tree *tree, struct insn *root);

static inline const struct expr *tree_target(const struct tree *tree) {
  return insn_single_set(tree->members[0].insn)->target;
}

/* tree.c finds the members, and evaluate.c their values. */

/* Null if `insn` is not one. */
const struct member *tree_member(const struct tree *tree, const struct insn *insn);
/* Gives each member its value, up to the first that is lost. Returns that one, or null. */
const struct member *tree_evaluate(struct tree *tree);

#endif
