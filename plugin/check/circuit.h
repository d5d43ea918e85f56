/* Boolean functions as gates. Constants are folded and equal gates are shared, so that most equal
 * functions are one wire; a SAT solver decides the rest. */
#ifndef ISAOPT_CHECK_CIRCUIT_H
#define ISAOPT_CHECK_CIRCUIT_H

#include <stdbool.h>
#include <stdint.h>

struct arena;
struct circuit;

/* A gate's number, doubled, plus 1 if it is inverted. */
typedef uint32_t wire;
enum { WIRE_FALSE, WIRE_TRUE };

struct circuit *circuit_create(struct arena *arena);
/* Forgets every wire and requirement. */
void circuit_clear(struct circuit *circuit);

wire wire_input(struct circuit *circuit);
wire wire_and(struct circuit *circuit, wire a, wire b);
wire wire_xor(struct circuit *circuit, wire a, wire b);
wire wire_choice(struct circuit *circuit, wire condition, wire if_true, wire if_false);

static inline wire wire_not(wire a) { return a ^ 1; }
static inline wire wire_or(struct circuit *circuit, wire a, wire b) {
  return wire_not(wire_and(circuit, wire_not(a), wire_not(b)));
}

/* From now on, only inputs that make `a` true count. */
void circuit_require(struct circuit *circuit, wire a);
/* Whether no input makes `a` true. False too if the search runs out of its budget. */
bool circuit_rules_out(struct circuit *circuit, wire a);

#endif
