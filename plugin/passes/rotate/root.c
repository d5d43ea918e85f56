#include "passes/rotate/root.h"

#include "passes/rotate/emit.h"

void tree_begin(struct tree *tree, struct search *search, struct editor *editor) {
  tree->editor = editor;
  tree->search = search;
  search->word_width = editor->graph->word_width;
  search->quote = quote_step;
  search->context = tree;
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
  tree->search->forms = forms_of(tree->editor->desc, tree->search->word_width);
  return search_plan(tree->search, &tree->goal, limit);
}
