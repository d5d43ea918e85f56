#include "select/select.h"

#include "support/arena.h"
#include "support/bits.h"

enum { BUCKET_COUNT = 2048, MAX_CLOBBERS = 2 };

enum outcome {
  OUTCOME_NONE,      /* The machine has no such insn. */
  OUTCOME_PREDICTED, /* It has the effects that were asked for, and then these clobbers. */
  OUTCOME_OTHER,     /* The compiler must be asked each time. */
};

struct answer {
  uint64_t shape;
  struct answer *next;
  enum outcome outcome;
  unsigned clobber_count;
  const struct assembly *assembly;
  const struct expr *clobbers;
};

struct selection_cache {
  struct arena *arena;
  struct answer *buckets[BUCKET_COUNT];
};

struct selection_cache *selection_cache_create(void) {
  struct arena *arena = arena_create();
  struct selection_cache *cache = ARENA_NEW(arena, struct selection_cache, 1);
  cache->arena = arena;
  return cache;
}

void selection_cache_destroy(struct selection_cache *cache) { arena_destroy(cache->arena); }

static const struct answer *recall(const struct selection_cache *cache, uint64_t shape) {
  const struct answer *answer = shape ? cache->buckets[shape % BUCKET_COUNT] : NULL;
  while (answer && answer->shape != shape)
    answer = answer->next;
  return answer;
}

static struct answer *remember(struct selection_cache *cache, uint64_t shape,
                               const struct assembly *assembly) {
  struct answer *answer = ARENA_NEW(cache->arena, struct answer, 1);
  answer->shape = shape;
  answer->assembly = assembly ? ARENA_COPY(cache->arena, assembly, 1) : NULL;
  answer->next = cache->buckets[shape % BUCKET_COUNT];
  return cache->buckets[shape % BUCKET_COUNT] = answer;
}

bool select_vet(const struct selector *selector, struct insn *insn) {
  struct identity found;
  identify(&found, selector->desc, selector->graph, selector->host, insn);
  insn->assembly = ARENA_COPY(selector->graph->arena, &found.assembly, 1);
  return found.assembly.fits && !found.hidden_writes && identity_agrees(&found, insn);
}

/* GCC folds these away, so its patterns may accept one and then fail to print it. */
static bool is_degenerate(const struct expr *expr) {
  for (unsigned i = 0; i < expr->operand_count; i++)
    if (is_degenerate(expr->operand[i]))
      return true;
  if (expr->operand_count != 2 || expr->operand[1]->code != EXPR_CONST)
    return false;
  const uint64_t constant = expr->operand[1]->value;
  if (expr->code >= EXPR_ASHIFT && expr->code <= EXPR_ASHIFTRT)
    return !constant || constant >= expr->width;
  return expr->code == EXPR_AND && !constant;
}

static struct insn *ask(const struct selector *selector, const struct effect *effects,
                        unsigned count) {
  for (unsigned i = 0; i < count; i++)
    if (effects[i].value && is_degenerate(effects[i].value))
      return NULL;
  struct insn *built = selector->host->build(selector->host, effects, count);
  return built && select_vet(selector, built) ? built : NULL;
}

static bool effects_equal(const struct effect *a, const struct effect *b, unsigned count) {
  for (; count--; a++, b++)
    if (a->kind != b->kind || a->implied != b->implied || !expr_equal(a->target, b->target) ||
        (a->kind != EFFECT_CLOBBER && !expr_equal(a->value, b->value)))
      return false;
  return true;
}

static unsigned before_clobbers(const struct effect *effects, unsigned count) {
  while (count && effects[count - 1].kind == EFFECT_CLOBBER)
    count--;
  return count;
}

/* Another insn of the shape has the same clobbers only if their registers are classes of their own.
 */
static bool is_predictable(const struct graph *graph, const struct insn *built,
                           const struct effect *wanted, unsigned count) {
  if (before_clobbers(built->effects, built->effect_count) != count ||
      built->effect_count > count + MAX_CLOBBERS || !effects_equal(built->effects, wanted, count))
    return false;
  for (unsigned i = count; i < built->effect_count; i++) {
    const reg_id reg = built->effects[i].target->reg;
    if (reg != graph->result_flags && graph->registers[reg].kind != REGISTER_SPECIAL)
      return false;
  }
  return true;
}

static void learn(const struct selector *selector, uint64_t shape, const struct insn *built,
                  const struct effect *wanted, unsigned count) {
  struct answer *answer = remember(selector->cache, shape, built ? built->assembly : NULL);
  answer->outcome = built ? OUTCOME_OTHER : OUTCOME_NONE;
  if (!built || !is_predictable(selector->graph, built, wanted, count))
    return;
  answer->outcome = OUTCOME_PREDICTED;
  answer->clobber_count = built->effect_count - count;
  struct expr *clobbers = ARENA_NEW(selector->cache->arena, struct expr, answer->clobber_count);
  for (unsigned i = 0; i < answer->clobber_count; i++)
    clobbers[i] = *built->effects[count + i].target;
  answer->clobbers = clobbers;
}

struct insn *select_effects(const struct selector *selector, const struct effect *effects,
                            unsigned count) {
  const uint64_t shape = shape_of(selector->graph, 0, effects, count);
  const struct answer *answer = recall(selector->cache, shape);
  const unsigned wanted = before_clobbers(effects, count);
  if (!answer || answer->outcome == OUTCOME_OTHER) {
    struct insn *built = ask(selector, effects, count);
    if (shape && !answer)
      learn(selector, shape, built, effects, wanted);
    return built;
  }
  if (answer->outcome == OUTCOME_NONE)
    return NULL;
  struct effect all[INSN_MAX_EFFECTS];
  memcpy(all, effects, wanted * sizeof *effects);
  for (unsigned i = 0; i < answer->clobber_count; i++)
    all[wanted + i] = (struct effect){EFFECT_CLOBBER, &answer->clobbers[i], NULL, false};
  struct insn *predicted = insn_create(selector->graph, all, wanted + answer->clobber_count);
  predicted->assembly = answer->assembly;
  return predicted;
}

bool select_build(const struct selector *selector, struct insn *insn) {
  if (insn->origin)
    return true;
  /* Another register can turn an insn into several. */
  if (insn->copy_of)
    return selector->host->build_renamed(selector->host, insn) && select_vet(selector, insn) &&
           insn->assembly->count == select_assembly(selector, insn->copy_of)->count;
  const struct insn *built = ask(selector, insn->effects, insn->effect_count);
  if (!built || built->effect_count != insn->effect_count ||
      !effects_equal(built->effects, insn->effects, insn->effect_count))
    return false;
  insn->origin = built->origin;
  insn->pattern = built->pattern;
  insn->assembly = built->assembly;
  return true;
}

/* Gives the insn's hidden writes too. */
static uint64_t look_up(const struct selector *selector, struct insn *insn) {
  const bool has_shape = !insn->opaque && insn->pattern >= 0 && !(insn->traits & TRAIT_READS_POOL);
  uint64_t shape =
      has_shape ? shape_of(selector->graph, 1 + insn->pattern, insn->effects, insn->effect_count)
                : 0;
  if (!shape && insn->pattern >= 0 && selector->host->fingerprint)
    shape = selector->host->fingerprint(selector->host, insn);
  const struct answer *answer = recall(selector->cache, shape);
  if (answer) {
    insn->assembly = answer->assembly;
    return 0;
  }
  struct identity found;
  identify(&found, selector->desc, selector->graph, selector->host, insn);
  insn->assembly = shape && (!found.hidden_writes || selector->graph->stage == STAGE_EARLY)
                       ? remember(selector->cache, shape, &found.assembly)->assembly
                       : ARENA_COPY(selector->graph->lasting, &found.assembly, 1);
  return found.hidden_writes;
}

const struct assembly *select_assembly(const struct selector *selector, struct insn *insn) {
  if (!insn->assembly)
    look_up(selector, insn);
  return insn->assembly;
}

/* A call's effects are the ABI's. Before allocation there is no text yet, and only the flags and
 * their kin have their registers. */
void select_find_hidden_writes(const struct selector *selector) {
  const struct graph *graph = selector->graph;
  uint64_t allocated = 0;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++)
    if (graph->registers[reg].kind == REGISTER_FLAGS ||
        graph->registers[reg].kind == REGISTER_SPECIAL)
      allocated |= single_bit(reg) & graph->scratch_registers;
  for (unsigned b = 0; b < graph->block_count; b++) {
    for (struct insn *insn = graph->blocks[b]->first; insn; insn = insn->next) {
      if (!insn->origin || insn->is_call)
        continue;
      if (graph->stage == STAGE_EARLY) {
        insn->hidden_writes = insn->opaque ? allocated : 0;
        continue;
      }
      insn->hidden_writes = look_up(selector, insn);
      insn->traits |= insn->assembly->is_known ? 0 : TRAIT_BARRIER | TRAIT_VOLATILE;
    }
  }
}
