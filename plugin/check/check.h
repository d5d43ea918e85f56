/* Judges an edit: does the edited function do what the present one does?
 *
 * The facts and the edit's invariants are only claims here, proved before they are believed.
 * doc/checker.md says what is proved and what is trusted. */
#ifndef ISAOPT_CHECK_CHECK_H
#define ISAOPT_CHECK_CHECK_H

#include "ir/edit.h"
#include "ir/host.h"

struct checker;

/* From now on the graph may change only by edits that check_edit has seen. Of the host, it asks
 * only whether two accesses may alias. */
struct checker *checker_create(const struct graph *graph, struct host *host);
void checker_destroy(struct checker *checker);

/* The reason for an edit that is not judged at all. Proofs may visit a few hundred blocks each, and
 * share a further allowance in proportion to the function. */
extern const char PROOF_TOO_LONG[];

/* Null, or the reason for refusal, which lasts until the next call. The graph and its facts must
 * still be unedited. */
const char *check_edit(struct checker *checker, const struct edit *edit);
/* Likewise, of a new layout for the function as its edits have left it. */
const char *check_layout(struct checker *checker, const struct code_layout *old,
                         const struct code_layout *next);

#endif
