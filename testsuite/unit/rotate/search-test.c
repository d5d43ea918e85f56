/* The search against exhaustive search. The reference knows only the descriptions' evaluator: it
 * runs every encoding, and reads off where each bit goes. */
#include "passes/rotate/search.h"
#include "support/bits.h"
#include "unit/test.h"

/* A function of two sources in which each bit is 0 or a source's bit. Plane 0 has the bits that
 * are not 0, planes 1 to 6 spell their positions, and plane 7 tells the source. */
enum { PLANES = 8, TABLE_BITS = 22, DEFAULT_SAMPLES = 4000 };

struct function {
  uint64_t planes[PLANES];
};

struct instruction {
  const struct desc_insn *insn;
  const struct desc_meaning *meaning;
  struct desc_inputs inputs;
};

struct bench {
  struct desc *desc;
  struct forms forms;
  struct instruction kinds[MAX_FORMS];
  unsigned kind_count;
  uint64_t *single; /* A hash set of the functions that one instruction gives. */
  struct random random;
  struct search search;
};

static struct function source_function(unsigned source) {
  struct function function = {{UINT64_MAX, [PLANES - 1] = source ? UINT64_MAX : 0}};
  for (unsigned plane = 0; plane < 6; plane++)
    for (unsigned bit = 0; bit < 64; bit++)
      function.planes[plane + 1] |= (uint64_t)(bit >> plane & 1) << bit;
  return function;
}

static struct function run(struct instruction instruction, const struct function *input,
                           const struct function *base) {
  struct function result;
  for (unsigned plane = 0; plane < PLANES; plane++) {
    struct desc_outputs outputs = {0};
    instruction.inputs.operands[instruction.meaning->destination] = base->planes[plane];
    instruction.inputs.operands[instruction.meaning->a.operand] = input->planes[plane];
    CHECK(desc_evaluate(instruction.insn, &instruction.inputs, &outputs));
    result.planes[plane] = outputs.value;
  }
  return result;
}

static uint64_t *slot_of(const struct bench *bench, const struct function *function,
                         uint64_t *hash) {
  *hash = 0;
  for (unsigned plane = 0; plane < PLANES; plane++)
    *hash = mix_bits(mix_bits(*hash) + function->planes[plane]);
  *hash |= 1;
  uint64_t index = *hash >> (64 - TABLE_BITS);
  while (bench->single[index] && bench->single[index] != *hash)
    index = (index + 1) & low_mask(TABLE_BITS);
  return &bench->single[index];
}

static bool takes_one_instruction(const struct bench *bench, struct function function) {
  uint64_t hash;
  const bool direct = *slot_of(bench, &function, &hash);
  function.planes[PLANES - 1] ^= function.planes[0];
  return direct || *slot_of(bench, &function, &hash);
}

static struct origins goal_of(const struct function *function) {
  struct origins goal = origins_constant(0, ~function->planes[0]);
  for (uint64_t left = function->planes[0]; left;) {
    const unsigned bit = trailing_zeros(left);
    unsigned from = 0;
    for (unsigned plane = 1; plane < PLANES; plane++)
      from |= (function->planes[plane] >> bit & 1) << (plane - 1);
    const struct function source = source_function(from / 64);
    uint64_t same = left;
    for (unsigned plane = 1; plane < PLANES; plane++)
      same &= ~(function->planes[plane] ^ rotate_left(source.planes[plane], bit - from, 64));
    const struct origins whole = origins_source(from / 64, 0, 0, UINT64_MAX);
    const struct origins part = origins_moved(&whole, bit - from, same);
    goal = origins_meet(&goal, &part);
    left &= ~same;
  }
  return goal;
}

static struct function run_plan(const struct plan *plan) {
  const struct step *step = &plan->step;
  if (step->kind == STEP_SOURCE)
    return source_function(step->amount);
  const struct function input = run_plan(plan->input);
  const struct function base = plan->base ? run_plan(plan->base) : input;
  const struct spelling spelling = step->form->spellings[0];
  struct instruction instruction = {spelling.insn, spelling.meaning, {{0}, 0}};
  CHECK(spelling_encode(spelling, step->amount, step->mask, &instruction.inputs));
  return run(instruction, &input, &base);
}

static unsigned quote_rotates(void *context, const struct step *step) {
  (void)context;
  return step->kind == STEP_ROTATE ? STEP_COST : 0;
}

/* The length of the plan, whose value is checked too; 3 if there is none shorter. */
static unsigned selected_length(struct bench *bench, const struct function *function) {
  const struct origins goal = goal_of(function);
  const struct plan *plan = search_plan(&bench->search, &goal, 3 * STEP_COST);
  if (!plan)
    return 3;
  const struct function got = run_plan(plan);
  CHECK(memcmp(&got, function, sizeof got) == 0);
  return plan->cost / STEP_COST;
}

/* Sets the immediates to combination number `choice`. False past the last. */
static bool choose_immediates(struct instruction *instruction, uint64_t choice) {
  for (unsigned i = 0; i < instruction->insn->operand_count; i++) {
    const struct desc_type *type = instruction->insn->operands[i].type;
    const unsigned range = type->max < 64 ? type->max + 1 : 64;
    if (type->kind == DESC_IMMEDIATE) {
      instruction->inputs.operands[i] = choice % range;
      choice /= range;
    }
  }
  if (instruction->meaning->when.mask)
    instruction->inputs.operands[instruction->meaning->when.operand] |=
        instruction->meaning->when.value;
  return !choice;
}

static void open_bench(struct bench *bench, const char *isa, const char *const *mnemonics) {
  struct desc_error error;
  bench->desc = desc_load(&(struct desc_request){.isa = isa}, &error);
  bench->single = calloc(single_bit(TABLE_BITS), sizeof *bench->single);
  forms_read(&bench->forms, bench->desc, 64);
  for (; *mnemonics; mnemonics++) {
    const struct desc_insn *insn = desc_find(bench->desc, *mnemonics);
    for (const struct desc_meaning *meaning = insn->meaning; meaning; meaning = meaning->next)
      bench->kinds[bench->kind_count++] = (struct instruction){insn, meaning, {{0}, 0}};
  }
  bench->search = (struct search){.forms = &bench->forms,
                                  .sources = {{.dies = true}, {.dies = true}},
                                  .source_count = 2,
                                  .word_width = 64,
                                  .quote = quote_rotates};
}

static void try_every_instruction(struct bench *bench, const char *isa) {
  const struct function sources[] = {source_function(0), source_function(1)};
  unsigned functions = 0;
  for (unsigned kind = 0; kind < bench->kind_count; kind++) {
    struct instruction instruction = bench->kinds[kind];
    const unsigned bases = instruction.meaning->combine == DESC_COMBINE_ZERO ? 1 : 2;
    for (uint64_t choice = 0; choose_immediates(&instruction, choice / bases); choice++) {
      const struct function function = run(instruction, sources, &sources[choice % bases]);
      uint64_t hash;
      uint64_t *slot = slot_of(bench, &function, &hash);
      if (!*slot) {
        functions++;
        CHECK(selected_length(bench, &function) <= 1);
      }
      *slot = hash;
    }
  }
  printf("%s: %u functions of one instruction\n", isa, functions);
}

static struct instruction random_instruction(struct bench *bench) {
  struct instruction instruction = bench->kinds[random_below(&bench->random, bench->kind_count)];
  choose_immediates(&instruction, random_next(&bench->random));
  return instruction;
}

/* The first instruction's result is the second's input or its base; or both, if `reuses`. */
static struct function random_pair(struct bench *bench, bool reuses) {
  const struct function sources[] = {source_function(0), source_function(1)};
  const struct instruction opening = random_instruction(bench);
  const unsigned base = random_below(&bench->random, 2);
  const struct function first = run(opening, sources, &sources[base]);
  /* An insert has overwritten its base. */
  const unsigned left =
      opening.meaning->combine == DESC_COMBINE_ZERO ? random_below(&bench->random, 2) : !base;
  struct instruction second = random_instruction(bench);
  while (reuses && second.meaning->combine == DESC_COMBINE_ZERO)
    second = random_instruction(bench);
  const struct function *other = reuses ? &first : &sources[left];
  const bool as_base =
      second.meaning->combine != DESC_COMBINE_ZERO && random_below(&bench->random, 2);
  return as_base ? run(second, other, &first) : run(second, &first, other);
}

static void try_pairs(struct bench *bench, const char *isa, bool reuses) {
  const char *setting = getenv("ROTATE_SAMPLES");
  const unsigned samples = setting ? strtoul(setting, NULL, 10) : DEFAULT_SAMPLES;
  unsigned missed = 0;
  for (unsigned done = 0; done < samples;) {
    const struct function function = random_pair(bench, reuses);
    if (!function.planes[0])
      continue;
    done++;
    const unsigned length = selected_length(bench, &function);
    if (takes_one_instruction(bench, function))
      CHECK(length <= 1);
    missed += length > 2;
  }
  printf("%s: the shortest sequence for %u of %u pairs%s\n", isa, samples - missed, samples,
         reuses ? " that read a result twice" : "");
  CHECK(missed <= (reuses ? samples * 3 / 5 : samples / 1000));
}

static void compare(const char *isa, const char *const *mnemonics) {
  struct bench bench = {.random = {1}};
  open_bench(&bench, isa, mnemonics);
  try_every_instruction(&bench, isa);
  try_pairs(&bench, isa, false);
  try_pairs(&bench, isa, true);
  free(bench.single);
  desc_free(bench.desc);
}

static void power_selection_is_shortest(void) {
  compare("power",
          (const char *[]){"rlwinm", "rlwimi", "rldicl", "rldicr", "rldic", "rldimi", NULL});
}

static void z_selection_is_shortest(void) { compare("z", (const char *[]){"risbgn", NULL}); }

int main(void) {
  RUN(power_selection_is_shortest);
  RUN(z_selection_is_shortest);
  return test_status();
}
