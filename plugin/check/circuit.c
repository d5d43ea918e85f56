#include "check/circuit.h"

#include <picosat/picosat.h>

#include "support/stack.h"

enum { BUCKET_BITS = 12, PROPAGATION_BUDGET = 3000000 };

enum gate_kind { GATE_INPUT, GATE_AND, GATE_XOR };

struct gate {
  enum gate_kind kind;
  wire a, b;
  uint32_t next; /* In its bucket. Gate 0, the constant, ends the chain. */
  int variable;  /* The solver's, during a search. */
};

struct circuit {
  struct arena *arena;
  STACK(struct gate) gates;
  STACK(wire) requirements;
  uint32_t buckets[1 << BUCKET_BITS];
  bool too_hard; /* A search has used its budget up, so no other is tried. */
};

static unsigned bucket_of(wire a, wire b) {
  return (a * 0x9E3779B1U + b * 0x85EBCA6BU) >> (32 - BUCKET_BITS);
}

struct circuit *circuit_create(struct arena *arena) {
  struct circuit *circuit = ARENA_NEW(arena, struct circuit, 1);
  circuit->arena = arena;
  wire_input(circuit);
  return circuit;
}

void circuit_clear(struct circuit *circuit) {
  circuit->too_hard = false;
  for (unsigned i = 1; i < circuit->gates.count; i++)
    circuit->buckets[bucket_of(circuit->gates.items[i].a, circuit->gates.items[i].b)] = 0;
  circuit->gates.count = 1;
  circuit->requirements.count = 0;
}

wire wire_input(struct circuit *circuit) {
  STACK_PUSH(circuit->arena, circuit->gates) = (struct gate){.kind = GATE_INPUT};
  return (circuit->gates.count - 1) * 2;
}

static wire shared_gate(struct circuit *circuit, enum gate_kind kind, wire a, wire b) {
  uint32_t *bucket = &circuit->buckets[bucket_of(a, b)];
  for (uint32_t i = *bucket; i; i = circuit->gates.items[i].next) {
    const struct gate *gate = &circuit->gates.items[i];
    if (gate->kind == kind && gate->a == a && gate->b == b)
      return i * 2;
  }
  STACK_PUSH(circuit->arena, circuit->gates) = (struct gate){kind, a, b, *bucket, 0};
  *bucket = circuit->gates.count - 1;
  return *bucket * 2;
}

wire wire_and(struct circuit *circuit, wire a, wire b) {
  const wire first = a < b ? a : b;
  const wire second = a < b ? b : a;
  if (first == WIRE_FALSE || first == wire_not(second))
    return WIRE_FALSE;
  if (first == WIRE_TRUE || first == second)
    return second;
  return shared_gate(circuit, GATE_AND, first, second);
}

wire wire_xor(struct circuit *circuit, wire a, wire b) {
  const wire first = (a < b ? a : b) & ~1U;
  const wire second = (a < b ? b : a) & ~1U;
  const wire inversion = (a ^ b) & 1;
  if (first == second)
    return inversion;
  if (first == WIRE_FALSE)
    return second ^ inversion;
  return shared_gate(circuit, GATE_XOR, first, second) ^ inversion;
}

wire wire_choice(struct circuit *circuit, wire condition, wire if_true, wire if_false) {
  if (if_true == if_false)
    return if_true;
  const wire when_true = wire_and(circuit, condition, if_true);
  return wire_or(circuit, when_true, wire_and(circuit, wire_not(condition), if_false));
}

void circuit_require(struct circuit *circuit, wire a) {
  if (a != WIRE_TRUE)
    STACK_PUSH(circuit->arena, circuit->requirements) = a;
}

static int literal(struct circuit *circuit, PicoSAT *solver, wire a) {
  struct gate *gate = &circuit->gates.items[a / 2];
  if (!gate->variable)
    gate->variable = picosat_inc_max_var(solver);
  return a & 1 ? -gate->variable : gate->variable;
}

static void add_gate(struct circuit *circuit, PicoSAT *solver, const struct gate *gate) {
  const int out = gate->variable;
  const int a = literal(circuit, solver, gate->a);
  const int b = literal(circuit, solver, gate->b);
  if (gate->kind == GATE_AND) {
    picosat_add_arg(solver, -out, a, 0);
    picosat_add_arg(solver, -out, b, 0);
    picosat_add_arg(solver, out, -a, -b, 0);
  } else {
    picosat_add_arg(solver, -out, a, b, 0);
    picosat_add_arg(solver, -out, -a, -b, 0);
    picosat_add_arg(solver, out, -a, b, 0);
    picosat_add_arg(solver, out, a, -b, 0);
  }
}

bool circuit_rules_out(struct circuit *circuit, wire a) {
  if (a == WIRE_FALSE || circuit->too_hard)
    return a == WIRE_FALSE;
  PicoSAT *solver = picosat_init();
  picosat_set_plain(solver, 1); /* Probing every literal first costs more than most searches. */
  picosat_add_arg(solver, literal(circuit, solver, WIRE_TRUE), 0);
  picosat_add_arg(solver, literal(circuit, solver, a), 0);
  for (unsigned i = 0; i < circuit->requirements.count; i++)
    picosat_add_arg(solver, literal(circuit, solver, circuit->requirements.items[i]), 0);
  /* A gate comes after its inputs, so one walk down finds all that matter. */
  for (unsigned i = circuit->gates.count; i-- > 0;) {
    struct gate *gate = &circuit->gates.items[i];
    if (gate->variable && gate->kind != GATE_INPUT)
      add_gate(circuit, solver, gate);
    gate->variable = 0;
  }
  picosat_set_propagation_limit(solver, PROPAGATION_BUDGET);
  const int answer = picosat_sat(solver, -1);
  circuit->too_hard = answer == PICOSAT_UNKNOWN;
  picosat_reset(solver);
  return answer == PICOSAT_UNSATISFIABLE;
}
