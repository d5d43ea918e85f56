#include "passes/rotate/root.h"

#include "passes/rotate/emit.h"
#include "passes/rotate/shape.h"
#include "support/bits.h"

enum { MEMORY_SIZE = 128, RESULT_BITS = 0xff };

/* The place for a small result of this function, by a hash of what it depends on. The bits above
 * RESULT_BITS tell whose it is. A collision can only cost a plan. */
static uint64_t *recall(const struct tree *tree, uint64_t key) {
  static const char owner;
  uint64_t *memory = editor_workspace(tree->editor, &owner, MEMORY_SIZE * sizeof *memory);
  return &memory[key % MEMORY_SIZE];
}

static bool is_known(const uint64_t *place, uint64_t key) { return (*place ^ key) <= RESULT_BITS; }

static uint64_t hash_of(uint64_t hash, const uint64_t *words, size_t count) {
  while (count--)
    hash = mix_bits(hash + words[count] + 1);
  return hash;
}

static unsigned quote_once(void *context, const struct step *step) {
  const struct tree *tree = context;
  const uint64_t words[] = {step->kind,  step->form ? step->form - tree->search->forms->items : 0,
                            step->code,  step->amount,
                            step->shift, step->mask,
                            step->care};
  const uint64_t key = hash_of(tree->setting, words, COUNT_OF(words));
  uint64_t *place = recall(tree, key);
  if (!is_known(place, key))
    *place = (key & ~(uint64_t)RESULT_BITS) | (quote_step(tree, step) & RESULT_BITS);
  return *place & RESULT_BITS;
}

void tree_begin(struct tree *tree, struct search *search, struct editor *editor) {
  tree->editor = editor;
  tree->search = search;
  tree->only = NULL;
  tree->through_logic = tree->through_shared = tree->keeps_undemanded = tree->may_stand_alone =
      false;
  search->word_width = editor->graph->word_width;
  search->quote = quote_once;
  search->context = tree;
}

unsigned tree_dying_cost(const struct tree *tree) {
  unsigned cost = 0;
  for (unsigned i = 0; i < tree->member_count; i++)
    if (tree->members[i].dies && !is_free_copy(tree->editor, tree->members[i].insn))
      cost += insn_search_cost(tree->editor, tree->members[i].insn);
  return cost;
}

/* A description lasts as long as the compiler runs, and never changes. */
static const struct forms *forms_of(const struct desc *desc, unsigned word_width) {
  static struct {
    const struct desc *desc;
    unsigned word_width;
    struct forms forms;
  } last;
  if (last.desc != desc || last.word_width != word_width)
    forms_read(&last.forms, desc, word_width);
  last.desc = desc;
  last.word_width = word_width;
  return &last.forms;
}

const struct plan *tree_plan(struct tree *tree, unsigned limit) {
  if (search_floor(&tree->goal) >= limit)
    return NULL;
  struct search *search = tree->search;
  search->forms = forms_of(tree->editor->desc, search->word_width);
  tree->setting = tree_target(tree)->width;
  for (reg_id reg = 0; reg < HARD_REGISTER_LIMIT; reg++)
    if (tree->editor->graph->registers[reg].kind >= REGISTER_FLAGS &&
        live_after(tree->position, reg))
      tree->setting = mix_bits(tree->setting + reg + 1);
  uint64_t key =
      mix_bits(tree->setting + 2 * limit + search->has_fixed_target) + origins_hash(&tree->goal);
  for (unsigned i = 0; i < search->source_count; i++) {
    const struct source source = search->sources[i];
    const uint64_t words[] = {source.zeros, source.ones, source.dies, source.in_target};
    key = hash_of(key, words, COUNT_OF(words));
  }
  uint64_t *failure = recall(tree, key);
  const struct plan *plan = is_known(failure, key) ? NULL : search_plan(search, &tree->goal, limit);
  if (!plan)
    *failure = key;
  return plan;
}
