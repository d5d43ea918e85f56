/* Verifies the algebra of extensions against the instructions that the descriptions list: what
 * the facts say of each result, when they call an extension idle, and the same for every pair. */
#include "desc/desc.h"
#include "support/arena.h"
#include "support/bits.h"
#include "tool/verify/exact.h"
#include "tool/verify/sample.h"

struct extension {
  const struct desc_insn *insn;
  unsigned from, to;
  bool is_signed;
};

struct extensions {
  struct extension *items;
  unsigned count;
};

static struct extensions find_extensions(struct arena *arena, const struct desc *desc) {
  struct extensions found = {0};
  for (size_t i = 0; i < desc_insn_count(desc); i++) {
    const struct desc_insn *insn = desc_insn_at(desc, i);
    const struct desc_meaning *meaning = insn->meaning;
    if (!meaning || meaning->operation != DESC_OP_EXTEND || !(meaning->written & 1))
      continue;
    const unsigned from = meaning->a.bits < meaning->width ? meaning->a.bits : meaning->width;
    ARENA_APPEND(arena, found.items, found.count) =
        (struct extension){insn, from, meaning->width, meaning->a.is_signed};
  }
  return found;
}

static uint64_t run(struct verifier *verifier, const struct extension *extension, uint64_t value) {
  struct desc_inputs inputs = {.memory = value};
  for (unsigned i = 0; i < DESC_MAX_OPERANDS; i++)
    inputs.operands[i] = value;
  struct desc_outputs outputs = {0};
  const bool evaluated = desc_evaluate(extension->insn, &inputs, &outputs);
  const uint64_t result = outputs.value & low_mask(extension->to);
  verify_that(verifier,
              evaluated && result == exact_resize(value, extension->from, extension->to,
                                                  extension->is_signed),
              "%s of %#" PRIx64 " gives %#" PRIx64, extension->insn->mnemonic, value, result);
  return result;
}

/* Replaces the sample, which is no narrower than the extension's source, by its results. */
static void apply(struct verifier *verifier, const struct extension *extension,
                  struct sample *sample) {
  const struct fact input = sample->fact;
  const unsigned shared = input.width < extension->to ? input.width : extension->to;
  const bool idle =
      fact_is_extended(fact_truncate(input, shared), extension->from, extension->is_signed);
  sample->fact =
      fact_extend(fact_truncate(input, extension->from), extension->to, extension->is_signed);
  const unsigned significant = extension->to - fact_sign_copies(sample->fact) + 1;
  bool sound = fact_is_extended(sample->fact, extension->from, extension->is_signed);
  for (unsigned i = 0; i < sample->count; i++) {
    const uint64_t result = run(verifier, extension, sample->values[i]);
    sound &= sample_allows(sample->fact, result) &&
             result == exact_resize(result, significant, extension->to, true) &&
             !(idle && (result ^ sample->values[i]) & low_mask(shared));
    sample->values[i] = result;
  }
  verify_that(verifier, sound, "%s of " FACT_FORMAT " gives " FACT_FORMAT,
              extension->insn->mnemonic, FACT_FIELDS(input), FACT_FIELDS(sample->fact));
}

static void try_pair(struct verifier *verifier, const struct extension *first,
                     const struct extension *second) {
  for (unsigned trial = 0; trial < verifier->trials / 50; trial++) {
    struct sample sample = sample_random(verifier, 64);
    apply(verifier, first, &sample);
    if (second->from <= first->to)
      apply(verifier, second, &sample);
  }
}

void verify_extensions(struct verifier *verifier) {
  static const char *const instruction_sets[] = {"power", "z", "wasm"};
  for (size_t i = 0; i < COUNT_OF(instruction_sets); i++) {
    struct desc_error error = {""};
    struct desc *desc = desc_load(&(struct desc_request){.isa = instruction_sets[i]}, &error);
    verify_that(verifier, desc, "%s", error.message);
    if (!desc)
      continue;
    const struct extensions all = find_extensions(verifier->arena, desc);
    verify_that(verifier, all.count, "%s has no extensions", instruction_sets[i]);
    for (unsigned first = 0; first < all.count; first++)
      for (unsigned second = 0; second < all.count; second++)
        try_pair(verifier, &all.items[first], &all.items[second]);
    desc_free(desc);
  }
}
