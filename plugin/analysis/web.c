/* Two values clash where one is written while the other is alive, unless by a copy of it. */
#include "analysis/web.h"

#include "analysis/facts.h"
#include "support/bitmap.h"

struct search {
  struct web *web;
  struct arena *arena;
  uint64_t *entered; /* By block. */
  STACK(struct insn *) writers;
  bool failed, is_spilled;
};

struct web_member *web_member_of(const struct web *web, const struct insn *insn) {
  for (unsigned i = web->members.count; i--;)
    if (web->members.items[i].insn == insn)
      return &web->members.items[i];
  return NULL;
}

static void add_entry(struct search *search, struct block *block) {
  if (bitmap_add(search->entered, block->index))
    STACK_PUSH(search->arena, search->web->blocks) = block;
  search->failed |= search->web->blocks.count > search->web->block_limit || !block->index;
}

static bool ends_at(struct search *search, struct flow_edge *edge) {
  const uint64_t *region = search->web->region;
  if (!region || bitmap_has(region, edge->from->index) == bitmap_has(region, edge->to->index))
    return false;
  STACK_PUSH(search->arena, search->web->borders) = edge;
  return true;
}

static void add_member(struct search *search, struct insn *insn, bool writes);

static void add_source(struct search *search, struct block *block, struct insn *writer) {
  if (writer)
    add_member(search, writer, true);
  else
    add_entry(search, block);
}

static bool is_tied(const struct web *web, const struct insn *insn) {
  if (!insn_reads(insn, web->reg) || !insn_writes(insn, web->reg))
    return false;
  const struct effect *set = insn_set_of(insn, web->reg);
  return web->joins_tied || !set || set->implied || insn->ends_block ||
         set->value->code == EXPR_INSERT;
}

static void add_member(struct search *search, struct insn *insn, bool writes) {
  struct web *web = search->web;
  struct web_member *member = web_member_of(web, insn);
  search->failed |= insn->traits & (TRAIT_FIXED_NAMES | TRAIT_FRAME_CODE) ||
                    (insn->opaque && search->is_spilled) || web->members.count == WEB_MAX_MEMBERS;
  if (search->failed || (member && (writes ? member->writes : member->reads)))
    return;
  if (!member) {
    STACK_PUSH(search->arena, web->members) = (struct web_member){insn, false, false};
    member = &web->members.items[web->members.count - 1];
  }
  *(writes ? &member->writes : &member->reads) = true;
  if (writes)
    STACK_PUSH(search->arena, search->writers) = insn;
  else
    add_source(search, insn->block, insn_writer_before(insn, web->reg));
  if (is_tied(web, insn))
    add_member(search, insn, !writes);
}

/* Those of `taken` hold something else behind the insn. */
static void note_clashes(struct search *search, struct insn *insn, uint64_t taken) {
  struct web *web = search->web;
  const struct effect *move = insn_move(insn);
  if (move && (move->target->reg == web->reg || move->value->reg == web->reg))
    taken &= ~(hard_registers_of(insn->reads, insn->read_count) | insn_hard_writes(insn));
  web->free &= ~taken;
  if (web->wanted != NO_REGISTER && taken & single_bit(web->wanted)) {
    if (web->clash_count < WEB_MAX_CLASHES && !insn->is_call)
      web->clashes[web->clash_count++] = insn;
    else
      web->clash_count = WEB_MAX_CLASHES + 1;
  }
  search->failed |=
      !web->free && (web->wanted == NO_REGISTER || web->clash_count > WEB_MAX_CLASHES);
}

static void follow(struct search *search, const struct block *block, struct insn *first) {
  const reg_id reg = search->web->reg;
  struct insn *end = first; /* The value is alive behind each insn before this one. */
  struct insn *insn = first;
  for (; insn && !search->failed; insn = insn->next) {
    if (insn_reads(insn, reg)) {
      add_member(search, insn, false);
      end = insn;
    }
    if (insn_writes(insn, reg))
      break;
  }
  for (unsigned i = 0; !insn && i < block->successor_count; i++) {
    if (live_at_entry(block->successors[i]->to, reg)) {
      if (!ends_at(search, block->successors[i]))
        add_entry(search, block->successors[i]->to);
      end = NULL;
    }
  }
  for (insn = first; insn != end && !search->failed; insn = insn->next)
    note_clashes(search, insn, insn_hard_writes(insn));
}

static void visit_writer(struct search *search, struct insn *writer) {
  struct web *web = search->web;
  note_clashes(search, writer, live_hard_registers_after(writer) | insn_hard_writes(writer));
  const uint64_t writable = writer->block->writable_registers;
  web->free &= writable;
  if (web->wanted != NO_REGISTER && !(writable & single_bit(web->wanted)))
    web->clash_count = WEB_MAX_CLASHES + 1;
  follow(search, writer->block, writer->next);
}

static void visit_entry(struct search *search, const struct block *block) {
  const reg_id reg = search->web->reg;
  follow(search, block, block->first);
  for (unsigned i = 0; i < block->predecessor_count && !search->failed; i++) {
    struct block *from = block->predecessors[i]->from;
    if (!ends_at(search, block->predecessors[i]))
      add_source(search, from, block_last_writer(from, reg));
  }
}

bool holds_spills(const struct graph *graph, reg_id reg) {
  return graph->registers[reg].kind == REGISTER_SLOT ||
         graph->registers[reg].kind == REGISTER_OTHER;
}

bool web_find(struct web *web, const struct graph *graph, struct block *block,
              struct insn *writer) {
  struct search search = {web, graph->arena, bitmap_create(graph->arena, graph->block_count),
                          {0}, false,        holds_spills(graph, web->reg)};
  web->free = graph->general_registers;
  add_source(&search, block, writer);
  for (unsigned entered = 0; !search.failed;) {
    if (search.writers.count)
      visit_writer(&search, search.writers.items[--search.writers.count]);
    else if (entered < web->blocks.count)
      visit_entry(&search, web->blocks.items[entered++]);
    else
      return true;
  }
  return false;
}
