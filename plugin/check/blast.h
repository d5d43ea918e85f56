/* Terms as circuits, a wire for each bit. */
#ifndef ISAOPT_CHECK_BLAST_H
#define ISAOPT_CHECK_BLAST_H

#include "check/term.h"

/* Whether the term is a function that gets no gates. */
bool term_is_uninterpreted(const struct term *term);

/* Fills in the bits of any other operator from those of its operands. */
void blast_operator(struct circuit *circuit, struct term *term);

/* Whether they differ in nothing but their operands' values. */
bool same_operator(const struct term_key *a, const struct term_key *b);

/* How many low bits of two uninterpreted terms are equal because their operands' wires are. */
unsigned congruent_bits(const struct term *a, const struct term *b);
/* Requires the same wherever the operands' values are equal. */
void require_congruence(struct circuit *circuit, const struct term *a, const struct term *b);

wire blast_differs(struct circuit *circuit, const wire *a, const wire *b, uint64_t mask);
wire blast_within(struct circuit *circuit, const wire *bits, struct bounds bounds);

#endif
