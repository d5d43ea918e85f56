/* Sets each described meaning against the machine; meanings.sh joins the three steps.
 *
 *   meanings code SET     prints one assembly routine for each instruction and choice of immediates
 *   meanings trials SET   writes edge and random inputs for them
 *   meanings judge SET    reads what the machine made of those, and compares
 *
 * Every step draws the same seeded numbers. A further argument is a description to apply. */
#include "desc/desc.h"
#include "desc/trial.h"
#include "support/bits.h"
#include "unit/test.h"

#include <endian.h>
#include <stddef.h>

enum { TRIALS_PER_INSN = 768, ROUTINES_WITH_IMMEDIATES = 48, ROUTINES_WITH_MASKS = 192 };
enum { Z_CONDITION_SHIFT = 28, XER_CARRY_SHIFT = 29 };
enum step { CODE, TRIALS, JUDGE };

struct machine {
  const char *isa, *before, *after;
  const char *register_format;
  int first_register;
  const char *memory, *memory_base, *memory_index;
  uint32_t conditions[4]; /* As they stand in trial.flags. */
};

static const struct machine machines[] = {
    {"power",
     "ld 0,40(3); mtcrf 128,0; ld 0,48(3); mtxer 0; addi 8,3,32; li 9,0\n"
     "ld 4,0(3); ld 5,8(3); ld 6,16(3); ld 7,24(3)",
     "mfcr 0; clrrwi 0,0,28; std 0,40(3); mfxer 0; std 0,48(3)\n"
     "std 4,0(3); std 5,8(3); std 6,16(3); std 7,24(3); blr",
     "%d",
     4,
     "0(8)",
     "8",
     "9",
     {1U << 29, 1U << 31, 1U << 30, 0}},
    {"z",
     "lgr %r1,%r2; lg %r0,40(%r1); spm %r0; lmg %r2,%r5,0(%r1)",
     "ipm %r0; stg %r0,40(%r1); stmg %r2,%r5,0(%r1); br %r14",
     "%%r%d",
     2,
     "32(%r1)",
     "",
     "",
     {0, 1U << Z_CONDITION_SHIFT, 2U << Z_CONDITION_SHIFT, 3U << Z_CONDITION_SHIFT}},
};

struct session {
  enum step step;
  const struct machine *machine;
  struct random random;
  uint64_t routine_count, insn_count, trial_count;
};

/* An instruction with its immediates chosen. Operand N lives in register N. */
struct routine {
  const struct desc_insn *insn;
  int64_t numbers[DESC_MAX_OPERANDS];
  unsigned memory_bits;
};

static unsigned memory_bits_of(const struct desc_meaning *meaning) {
  if (meaning && meaning->a.operand == DESC_MEMORY)
    return meaning->a.bits;
  return meaning && meaning->b.operand == DESC_MEMORY ? meaning->b.bits : 0;
}

static bool is_register(const struct desc_operand *operand, const char *class_start) {
  return operand->type->kind == DESC_REGISTER &&
         strncmp(operand->type->name, class_start, strlen(class_start)) == 0;
}

static int64_t draw_number(struct random *random, const struct desc_type *type) {
  const uint64_t count = (uint64_t)(type->max - type->min) / type->scale + 1;
  const int64_t edges[] = {type->min, type->max, 0, type->scale};
  const int64_t edge = edges[random_below(random, COUNT_OF(edges))];
  if (random_below(random, 4) == 0 && desc_type_holds(type, edge))
    return edge;
  return type->min + (int64_t)(random_edgy(random) % count * type->scale);
}

static void print_operand(const struct machine *machine, const struct routine *routine,
                          unsigned index) {
  const struct desc_operand *operand = &routine->insn->operands[index];
  const enum desc_operand_kind kind = operand->type->kind;
  if (kind == DESC_LABEL) {
    printf("trial+%zu", offsetof(struct trial, memory));
  } else if (kind == DESC_ADDRESS && routine->memory_bits) {
    fputs(machine->memory, stdout);
  } else if (is_register(operand, "ptr_rc")) {
    fputs(is_register(operand, "ptr_rc_idx") ? machine->memory_index : machine->memory_base,
          stdout);
  } else if (is_register(operand, "crrc")) {
    putchar('0');
  } else {
    if (kind != DESC_REGISTER)
      printf("%" PRId64 "%s", routine->numbers[index], kind == DESC_ADDRESS ? "(" : "");
    if (kind != DESC_IMMEDIATE)
      printf(machine->register_format, machine->first_register + (int)index);
    fputs(kind == DESC_ADDRESS ? ")" : "", stdout);
  }
}

static void print_insn(const struct machine *machine, const struct routine *routine) {
  fputs(routine->insn->mnemonic, stdout);
  for (unsigned i = 0; i < routine->insn->operand_count; i++) {
    putchar(i ? ',' : ' ');
    print_operand(machine, routine, i);
  }
}

/* Often close to another operand, which is where compares and subtractions turn. */
static uint64_t draw_value(struct random *random, const struct routine *routine, uint64_t other) {
  const uint64_t near = random_below(random, 3) - 1;
  switch (random_below(random, 8)) {
  case 0:
    return other + near;
  case 1:
    return (uint64_t)routine->numbers[routine->insn->operand_count - 1] + near;
  case 2:
    return random_next(random) << 32 | (uint32_t)random_edgy(random);
  case 3:
    return random_below(random, 130);
  default:
    return random_edgy(random);
  }
}

static struct trial draw_trial(struct session *session, const struct routine *routine) {
  struct random *random = &session->random;
  struct trial trial = {.memory_bits = routine->memory_bits, .routine = session->routine_count};
  for (unsigned i = 0; i < TRIAL_REGISTERS; i++)
    trial.registers[i] = draw_value(random, routine, i ? trial.registers[i - 1] : 0);
  trial.memory = draw_value(random, routine, trial.registers[0]);
  trial.flags = session->machine->conditions[random_below(random, 4)];
  trial.xer = random_below(random, 2) << XER_CARRY_SHIFT;
  return trial;
}

static void swap_words(struct trial *trial) {
  uint64_t words[sizeof *trial / sizeof(uint64_t)];
  memcpy(words, trial, sizeof *trial);
  for (size_t i = 0; i < COUNT_OF(words); i++)
    words[i] = htole64(words[i]);
  memcpy(trial, words, sizeof *trial);
}

/* Flags may be described without a meaning: they are then judged by the machine's own result. */
static bool evaluate_flags_alone(const struct desc_insn *insn, const struct trial *after,
                                 struct desc_outputs *outputs) {
  const struct desc_meaning copy = {.operation = DESC_OP_COPY,
                                    .width = 64,
                                    .written = UINT64_MAX,
                                    .a = {.bits = 64, .scale = 1},
                                    .b = {.bits = 64}};
  const struct desc_insn stand_in = {.flags = insn->flags, .meaning = &copy};
  const struct desc_inputs inputs = {.operands = {after->registers[0]}};
  return desc_evaluate(&stand_in, &inputs, outputs);
}

/* False if no meaning holds for the routine's immediates. */
static bool predict(const struct machine *machine, const struct routine *routine,
                    const struct trial *after, struct trial *expected) {
  const struct desc_insn *insn = routine->insn;
  struct desc_inputs inputs = {.memory = expected->memory};
  for (unsigned i = 0; i < insn->operand_count; i++) {
    const enum desc_operand_kind kind = insn->operands[i].type->kind;
    inputs.operands[i] = (kind == DESC_REGISTER ? 0 : (uint64_t)routine->numbers[i]) +
                         (kind == DESC_IMMEDIATE ? 0 : expected->registers[i]);
  }
  struct desc_outputs outputs;
  if (!(insn->meaning ? desc_evaluate(insn, &inputs, &outputs)
                      : evaluate_flags_alone(insn, after, &outputs)))
    return false;
  const int destination = insn->meaning ? insn->meaning->destination : 0;
  if (destination >= 0)
    expected->registers[destination] = outputs.value;
  if (insn->flags.kind != DESC_FLAGS_UNTOUCHED)
    expected->flags = outputs.condition < 0 ? after->flags : machine->conditions[outputs.condition];
  if (insn->properties & DESC_SETS_CARRY)
    expected->xer = outputs.carry < 0 ? after->xer : (uint64_t)outputs.carry << XER_CARRY_SHIFT;
  return true;
}

static void print_trial(const char *name, const struct trial *trial) {
  printf("\n  %-8s", name);
  for (unsigned i = 0; i < TRIAL_REGISTERS; i++)
    printf(" %016" PRIx64, trial->registers[i]);
  printf(" flags %08" PRIx64 " xer %08" PRIx64, trial->flags, trial->xer);
}

static void judge(const struct machine *machine, const struct routine *routine,
                  const struct trial *before) {
  struct trial after;
  if (!CHECK(fread(&after, sizeof after, 1, stdin) == 1))
    exit(EXIT_FAILURE);
  swap_words(&after);
  after.flags &= UINT32_C(0xe0000000) | machine->conditions[3]; /* Not summary overflow. */
  after.xer &= single_bit(XER_CARRY_SHIFT);
  struct trial expected = *before;
  const bool agrees = predict(machine, routine, &after, &expected) &&
                      memcmp(expected.registers, after.registers, sizeof after.registers) == 0 &&
                      expected.flags == after.flags && expected.xer == after.xer;
  if (!agrees && test_fail(__FILE__, __LINE__)) {
    print_insn(machine, routine);
    printf(", memory %016" PRIx64, before->memory);
    print_trial("before", before);
    print_trial("machine", &after);
    print_trial("meaning", &expected);
    putchar('\n');
  }
}

/* Chooses the immediates so that a meaning holds; several meanings are drawn at random. */
static struct routine draw_routine(struct session *session, const struct desc_insn *insn) {
  struct routine routine = {.insn = insn, .memory_bits = memory_bits_of(insn->meaning)};
  for (unsigned i = 0; i < insn->operand_count; i++)
    if (insn->operands[i].type->kind != DESC_REGISTER)
      routine.numbers[i] = draw_number(&session->random, insn->operands[i].type);
  const struct desc_meaning *meaning = insn->meaning;
  while (meaning && meaning->next && random_below(&session->random, 2))
    meaning = meaning->next;
  if (meaning) {
    int64_t *number = &routine.numbers[meaning->when.operand];
    *number = (int64_t)(((uint64_t)*number & ~meaning->when.mask) | meaning->when.value);
  }
  return routine;
}

static void run_routine(struct session *session, const struct desc_insn *insn,
                        unsigned trial_count) {
  const struct routine routine = draw_routine(session, insn);
  if (session->step == CODE) {
    printf(".data\n.quad 1f\n.text\n1: %s\n", session->machine->before);
    print_insn(session->machine, &routine);
    printf("\n%s\n", session->machine->after);
  }
  for (unsigned i = 0; i < trial_count; i++) {
    struct trial trial = draw_trial(session, &routine);
    if (session->step == JUDGE)
      judge(session->machine, &routine, &trial);
    swap_words(&trial);
    if (session->step == TRIALS)
      fwrite(&trial, sizeof trial, 1, stdout);
  }
  session->routine_count++;
  session->trial_count += trial_count;
}

static void run_insn(struct session *session, const struct desc_insn *insn) {
  unsigned numbers = 0;
  for (unsigned i = 0; i < insn->operand_count; i++)
    numbers += insn->operands[i].type->kind != DESC_REGISTER;
  const unsigned routines =
      numbers > 1 ? ROUTINES_WITH_MASKS : (numbers ? ROUTINES_WITH_IMMEDIATES : 1);
  for (unsigned i = 0; i < routines; i++)
    run_routine(session, insn, TRIALS_PER_INSN / routines);
  session->insn_count++;
}

int main(int argc, char **argv) {
  if (argc < 3)
    return EXIT_FAILURE;
  struct session session = {.machine = &machines[strcmp(argv[2], "z") == 0], .random = {1}};
  session.step =
      strcmp(argv[1], "code") == 0 ? CODE : (strcmp(argv[1], "trials") == 0 ? TRIALS : JUDGE);
  const struct desc_request request = {
      .isa = session.machine->isa, .paths = (const char *const *)argv + 3, .path_count = argc - 3};
  struct desc_error error;
  struct desc *desc = desc_load(&request, &error);
  if (!desc) {
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
  }
  if (session.step == CODE)
    puts(".section .note.GNU-stack,\"\",@progbits\n.data\n.balign 8\n.globl routines\nroutines:");
  for (size_t i = 0; i < desc_insn_count(desc); i++) {
    const struct desc_insn *insn = desc_insn_at(desc, i);
    if (insn->meaning || insn->flags.kind > DESC_FLAGS_UNKNOWN)
      run_insn(&session, insn);
  }
  if (session.step == JUDGE)
    printf("%s: %" PRIu64 " instructions, %" PRIu64 " trials, %u differences\n", request.isa,
           session.insn_count, session.trial_count, *test_failures());
  desc_free(desc);
  return test_status();
}
