#include "ir/edit.h"

#include "support/arena.h"

#include <string.h>

struct revision *edit_revision(const struct edit *edit, const struct block *block) {
  for (unsigned i = 0; i < edit->revision_count; i++)
    if (edit->revisions[i].block == block)
      return &edit->revisions[i];
  return NULL;
}

static struct revision *revise(struct edit *edit, struct block *block) {
  struct revision *found = edit_revision(edit, block);
  if (found)
    return found;
  struct revision revision = {block, NULL, 0};
  for (struct insn *insn = block->first; insn; insn = insn->next)
    ARENA_APPEND(edit->graph->arena, revision.insns, revision.count) = insn;
  ARENA_APPEND(edit->graph->arena, edit->revisions, edit->revision_count) = revision;
  return &edit->revisions[edit->revision_count - 1];
}

/* The insn's index, or the count if it is absent. */
static unsigned position(const struct revision *revision, const struct insn *insn) {
  unsigned index = 0;
  while (index < revision->count && revision->insns[index] != insn)
    index++;
  return index;
}

bool revision_keeps(const struct revision *revision, const struct insn *insn) {
  return position(revision, insn) < revision->count;
}

struct place {
  struct revision *revision; /* Null once the edit has failed. */
  unsigned index;
};

static struct place find(struct edit *edit, struct insn *insn) {
  if (insn && insn->block && !edit->failed)
    revise(edit, insn->block);
  for (unsigned i = 0; i < edit->revision_count && !edit->failed; i++) {
    struct revision *revision = &edit->revisions[i];
    if (insn && (!insn->block || insn->block == revision->block) && revision_keeps(revision, insn))
      return (struct place){revision, position(revision, insn)};
  }
  edit->failed = true;
  return (struct place){NULL, 0};
}

static void insert(struct edit *edit, struct place place, struct insn *added) {
  struct revision *revision = place.revision;
  if (!revision || !added || added->block ||
      (place.index && revision->insns[place.index - 1]->ends_block)) {
    edit->failed = true;
    return;
  }
  ARENA_APPEND(edit->graph->arena, revision->insns, revision->count) = NULL;
  memmove((void *)&revision->insns[place.index + 1], (void *)&revision->insns[place.index],
          (revision->count - 1 - place.index) * sizeof(struct insn *));
  revision->insns[place.index] = added;
}

void edit_replace(struct edit *edit, struct insn *old, struct insn *added) {
  edit->failed |= !added || added->block || !old || (old->opaque && added->copy_of != old);
  const struct place place = find(edit, old);
  if (!old || !place.revision)
    return;
  place.revision->insns[place.index] = added;
  for (unsigned i = 0; i < edit->replacement_count; i++)
    if (edit->replacements[i].current == old)
      edit->replacements[i].current = added;
  if (old->block)
    ARENA_APPEND(edit->graph->arena, edit->replacements, edit->replacement_count) =
        (struct replacement){old, added};
}

bool edit_invariants_read_at_exit(const struct edit *edit, const struct block *block, reg_id reg) {
  for (unsigned i = 0; i < edit->invariant_count; i++) {
    if (!expr_reads(edit->invariants[i].after, reg))
      continue;
    for (unsigned s = 0; s < block->successor_count; s++)
      if (block->successors[s]->to == edit->invariants[i].block)
        return true;
  }
  return false;
}

struct insn *edit_current(const struct edit *edit, struct insn *original) {
  for (unsigned i = 0; i < edit->replacement_count; i++)
    if (edit->replacements[i].original == original)
      return edit->replacements[i].current;
  return original;
}

bool edit_replaces_with(const struct edit *edit, const struct insn *added) {
  for (unsigned i = 0; i < edit->replacement_count; i++)
    if (edit->replacements[i].current == added)
      return true;
  return false;
}

struct edit edit_fork(const struct edit *edit) {
  struct arena *arena = edit->graph->arena;
  struct edit fork = edit_begin(edit->graph);
  fork.failed = edit->failed;
  fork.keeps_values = edit->keeps_values;
  fork.repurposed = edit->repurposed;
  for (unsigned r = 0; r < edit->revision_count; r++) {
    struct revision revision = {edit->revisions[r].block, NULL, 0};
    for (unsigned i = 0; i < edit->revisions[r].count; i++)
      ARENA_APPEND(arena, revision.insns, revision.count) = edit->revisions[r].insns[i];
    ARENA_APPEND(arena, fork.revisions, fork.revision_count) = revision;
  }
  for (unsigned i = 0; i < edit->invariant_count; i++)
    ARENA_APPEND(arena, fork.invariants, fork.invariant_count) = edit->invariants[i];
  for (unsigned i = 0; i < edit->replacement_count; i++)
    ARENA_APPEND(arena, fork.replacements, fork.replacement_count) = edit->replacements[i];
  for (unsigned i = 0; i < edit->removed_edge_count; i++)
    ARENA_APPEND(arena, fork.removed_edges, fork.removed_edge_count) = edit->removed_edges[i];
  return fork;
}

static void remove_insn(struct edit *edit, struct insn *old) {
  const struct place place = find(edit, old);
  struct revision *revision = place.revision;
  if (revision)
    memmove((void *)&revision->insns[place.index], (void *)&revision->insns[place.index + 1],
            (--revision->count - place.index) * sizeof(struct insn *));
}

void edit_remove(struct edit *edit, struct insn *old) {
  edit->failed |= !old || old->opaque;
  remove_insn(edit, old);
}

struct insn *edit_take(struct edit *edit, struct insn *old) {
  remove_insn(edit, old);
  return insn_copy(edit->graph, old);
}

/* The longest run of insns that are still in order stays; the others are moved. */
void edit_reorder(struct edit *edit, struct insn *first, struct insn *const *wanted,
                  unsigned count) {
  struct insn **slots = revise(edit, first->block)->insns + first->position;
  unsigned length[BLOCK_LENGTH_LIMIT] = {0};
  unsigned longest = 0;
  for (unsigned i = count; i--;) {
    for (unsigned j = i + 1; j < count && wanted[i]->block; j++)
      if (wanted[j]->position > wanted[i]->position && length[j] > length[i])
        length[i] = length[j];
    length[i] += wanted[i]->block != NULL;
    longest = length[i] > longest ? length[i] : longest;
  }
  unsigned next_position = 0;
  for (unsigned i = 0; i < count; i++) {
    const bool stays = longest && length[i] == longest && wanted[i]->position >= next_position;
    slots[i] = stays || !wanted[i]->block ? wanted[i] : insn_copy(edit->graph, wanted[i]);
    next_position = stays ? wanted[i]->position + 1 : next_position;
    longest -= stays;
  }
}

void edit_remove_edge(struct edit *edit, struct flow_edge *edge) {
  edit->failed |= !edit->graph->may_change_edges;
  edit_remove(edit, edge->from->last);
  ARENA_APPEND(edit->graph->arena, edit->removed_edges, edit->removed_edge_count) = edge;
}

const struct flow_edge *edit_removed_edge(const struct edit *edit, const struct block *block) {
  for (unsigned i = 0; i < edit->removed_edge_count; i++)
    if (edit->removed_edges[i]->from == block)
      return edit->removed_edges[i];
  return NULL;
}

int edit_growth(const struct edit *edit) {
  int growth = 0;
  for (const struct revision *each = edit->revisions; each < edit->revisions + edit->revision_count;
       each++)
    growth += (int)each->count - (each->block->last ? (int)each->block->last->position + 1 : 0);
  return growth;
}

/* The allocator removes nearly every copy. */
static bool will_be_executed(const struct graph *graph, const struct insn *insn) {
  return graph->stage == STAGE_LATE || insn_copy_source(insn) == NO_REGISTER;
}

double edit_executions_saved(const struct edit *edit) {
  double saved = edit->spared_saves;
  for (unsigned r = 0; r < edit->revision_count; r++) {
    const struct revision *revision = &edit->revisions[r];
    int fewer = 0;
    for (const struct insn *old = revision->block->first; old; old = old->next)
      fewer += will_be_executed(edit->graph, old);
    for (unsigned i = 0; i < revision->count; i++)
      fewer -= will_be_executed(edit->graph, revision->insns[i]);
    saved += fewer * revision->block->frequency;
  }
  return saved;
}

bool edit_is_motion(const struct edit *edit) {
  for (unsigned r = 0; r < edit->revision_count; r++) {
    const struct revision *revision = &edit->revisions[r];
    for (unsigned i = 0; i < revision->count; i++)
      if (!revision->insns[i]->block && !revision->insns[i]->copy_of)
        return false;
  }
  return !edit_growth(edit) && !edit->invariant_count && !edit->removed_edge_count;
}

void edit_insert_before(struct edit *edit, struct insn *anchor, struct insn *added) {
  insert(edit, find(edit, anchor), added);
}

void edit_insert_after(struct edit *edit, struct insn *anchor, struct insn *added) {
  struct place place = find(edit, anchor);
  place.index++;
  insert(edit, place, added);
}

void edit_insert_at_start(struct edit *edit, struct block *block, struct insn *added) {
  insert(edit, (struct place){revise(edit, block), 0}, added);
}

void edit_insert_at_end(struct edit *edit, struct block *block, struct insn *added) {
  struct revision *revision = revise(edit, block);
  const bool closed = revision->count && revision->insns[revision->count - 1]->ends_block;
  insert(edit, (struct place){revision, revision->count - closed}, added);
}

void edit_add_invariant(struct edit *edit, struct block *block, const struct expr *after,
                        const struct expr *before) {
  ARENA_APPEND(edit->graph->arena, edit->invariants, edit->invariant_count) =
      (struct invariant){block, after, before};
}

bool revision_next_gap(const struct revision *revision, struct gap *gap) {
  struct insn *const *const end = revision->insns + revision->count;
  struct insn *const *cursor = revision->insns;
  struct insn *old = revision->block->first;
  struct insn *preceding = NULL;
  if (gap->added || gap->removed) {
    cursor = gap->added + gap->added_count;
    old = gap->following;
  }
  /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a null cursor is the end. */
  for (; cursor != end && *cursor == old; cursor++) {
    preceding = old;
    old = old->next;
  }
  if (cursor == end && !old)
    return false;
  *gap = (struct gap){.preceding = preceding, .removed = old, .added = cursor};
  for (; cursor != end && !(*cursor)->block; cursor++)
    gap->added_count++;
  gap->following = cursor == end ? NULL : *cursor;
  return true;
}

static void grow_pseudos(struct graph *graph, const struct insn *added) {
  for (unsigned i = 0; i < added->effect_count; i++) {
    const struct expr *target = added->effects[i].target;
    if (added->effects[i].kind == EFFECT_SET && !register_is_hard(target->reg) &&
        target->width > graph->registers[target->reg].width)
      graph->registers[target->reg].width = (uint8_t)graph->word_width;
  }
}

static void touch_sources(const struct insn *insn) {
  for (unsigned i = 0; i < insn->read_count; i++)
    if (insn->sources[i] && insn->sources[i]->block)
      insn_touch(insn->sources[i]);
}

static void apply_revision(struct graph *graph, const struct revision *revision) {
  struct block *block = revision->block;
  for (struct gap gap = {0}; revision_next_gap(revision, &gap);) {
    for (const struct insn *insn = gap.removed; insn != gap.following; insn = insn->next)
      touch_sources(insn);
    for (unsigned i = 0; i < gap.added_count; i++) {
      grow_pseudos(graph, gap.added[i]);
      gap.added[i]->is_touched = true;
    }
  }
  while (block->first)
    block_remove(block->first);
  for (unsigned i = 0; i < revision->count; i++) {
    block_insert(block, NULL, revision->insns[i]);
    revision->insns[i]->copy_of = NULL;
  }
  block_chain(graph, block);
  for (const struct insn *insn = block->first; insn; insn = insn->next)
    if (!insn->facts)
      touch_sources(insn);
  block->is_touched = true;
  block->version++;
}

void edit_apply(const struct edit *edit) {
  for (unsigned i = 0; i < edit->revision_count; i++)
    apply_revision(edit->graph, &edit->revisions[i]);
  for (unsigned i = 0; i < edit->removed_edge_count; i++) {
    const struct block *from = edit->removed_edges[i]->from;
    /* The block is cut off already if another removal has taken its edges. */
    if (from->successor_count == 2)
      graph_remove_edge(edit->graph, edit->removed_edges[i]);
    if (from->successor_count)
      from->successors[0]->kind = EDGE_PLAIN;
  }
}
