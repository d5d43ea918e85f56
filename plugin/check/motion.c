/* The one or two blocks are laid end to end as a path, in their old form and their new.
 *
 * 1. Each read sees the write that it saw, and so does each register that matters at a way out.
 * 2. Two insns that change places may do so, by their traits and their accesses.
 * 3. An insn that passes the jump does nothing but set registers, and on its way up cannot trap. */
#include "check/motion.h"

#include "support/bits.h"
#include "support/stack.h"

/* An insn of the old path, by its place there, and which of its writes. Or the path's entry, and
 * which register. */
typedef uint64_t value_name;
static const value_name AT_ENTRY = UINT32_MAX;

struct path {
  STACK(const struct insn *) insns;
  unsigned upper_count; /* Those of the first block. */
};

struct motion {
  const struct graph *graph;
  struct reach *reach;
  struct host *host;
  const struct block *upper, *lower; /* `lower` is null if one block is revised. */
  struct path old, new;
};

static const struct insn *original(const struct insn *insn) {
  return insn->block ? insn : insn->copy_of;
}

static unsigned old_place(const struct motion *motion, const struct insn *insn) {
  insn = original(insn);
  return insn->position + (insn->block == motion->upper ? 0 : motion->old.upper_count);
}

/* What `reg` holds behind the first `count` insns. */
static value_name held(const struct motion *motion, const struct path *path, unsigned count,
                       reg_id reg) {
  while (count && !insn_writes(path->insns.items[count - 1], reg))
    count--;
  if (!count)
    return AT_ENTRY << 32 | reg;
  const struct insn *writer = path->insns.items[count - 1];
  const unsigned index = register_index(writer->writes, writer->write_count, reg);
  return (value_name)old_place(motion, writer) << 32 |
         (index < writer->write_count ? index : writer->write_count + reg);
}

static bool may_rename(const struct motion *motion, const struct insn *insn, reg_id old,
                       reg_id new) {
  const struct register_info *registers = motion->graph->registers;
  return old == new ||
         !(insn->traits & TRAIT_FIXED_NAMES || registers[old].kind == REGISTER_FIXED ||
           registers[new].kind == REGISTER_FIXED);
}

static bool is_faithful_copy(const struct motion *motion, const struct insn *copy) {
  const struct insn *old = copy->copy_of;
  bool is_faithful = copy->read_count == old->read_count && copy->write_count == old->write_count;
  for (unsigned i = 0; is_faithful && i < old->read_count; i++)
    is_faithful = may_rename(motion, old, old->reads[i], copy->reads[i]);
  for (unsigned i = 0; is_faithful && i < old->write_count; i++)
    is_faithful = may_rename(motion, old, old->writes[i], copy->writes[i]) &&
                  register_index(copy->writes, i, copy->writes[i]) == i;
  return is_faithful;
}

static const char *broken_membership(const struct motion *motion, struct arena *arena) {
  bool *is_taken = ARENA_NEW(arena, bool, motion->old.insns.count);
  for (unsigned i = 0; i < motion->new.insns.count; i++) {
    const struct insn *insn = motion->new.insns.items[i];
    const unsigned place = old_place(motion, insn);
    if (place >= motion->old.insns.count || motion->old.insns.items[place] != original(insn) ||
        is_taken[place] || !(insn->block || is_faithful_copy(motion, insn)))
      return "the insns are not the same";
    is_taken[place] = true;
  }
  return NULL;
}

static const char *broken_reads(const struct motion *motion) {
  for (unsigned i = 0; i < motion->new.insns.count; i++) {
    const struct insn *insn = motion->new.insns.items[i];
    for (unsigned j = 0; j < insn->read_count; j++)
      if (held(motion, &motion->new, i, insn->reads[j]) !=
          held(motion, &motion->old, old_place(motion, insn), original(insn)->reads[j]))
        return "a read of a register sees another write";
  }
  return NULL;
}

/* Whether `reg` leaves `from`, the upper block or the lower, as it did, wherever that matters. */
static bool leaves_alike(const struct motion *motion, const struct block *from, reg_id reg) {
  const bool is_upper = from == motion->upper;
  const struct path *old = &motion->old, *new = &motion->new;
  if (held(motion, old, is_upper ? old->upper_count : old->insns.count, reg) ==
      held(motion, new, is_upper ? new->upper_count : new->insns.count, reg))
    return true;
  for (unsigned i = 0; i < from->successor_count; i++) {
    const struct block *next = from->successors[i]->to;
    if (next != motion->lower && reach_does_read(motion->reach, next, reg))
      return false;
  }
  return motion->graph->registers[reg].kind != REGISTER_FIXED;
}

/* Only a register that a moved insn writes, or wrote, can differ. */
static const char *broken_exits(const struct motion *motion, const struct insn *insn) {
  for (const struct block *from = motion->upper; from;
       from = from == motion->upper ? motion->lower : NULL) {
    bool alike = true;
    for (unsigned i = 0; i < insn->write_count; i++)
      alike &= leaves_alike(motion, from, insn->writes[i]);
    for (uint64_t rest = insn->call_clobbers; rest; rest &= rest - 1)
      alike &= leaves_alike(motion, from, trailing_zeros(rest));
    if (!alike)
      return "a register leaves the block with another value";
  }
  return NULL;
}

static value_name address_part(const struct motion *motion, unsigned place, reg_id reg) {
  return reg == NO_REGISTER ? UINT64_MAX : held(motion, &motion->old, place, reg);
}

static bool may_overlap(const struct motion *motion, unsigned earlier, const struct access *a,
                        unsigned later, const struct access *b) {
  if (!a->bytes || !b->bytes)
    return true;
  if (a->base == NO_REGISTER ||
      address_part(motion, earlier, a->base) != address_part(motion, later, b->base) ||
      address_part(motion, earlier, a->index) != address_part(motion, later, b->index))
    return motion->host->may_alias(motion->host, a, b);
  const int64_t distance = b->offset - a->offset;
  return distance < (int64_t)a->bytes && -distance < (int64_t)b->bytes;
}

static bool pairs(const struct insn *a, const struct insn *b, unsigned one, unsigned other) {
  return (a->traits & one && b->traits & other) || (a->traits & other && b->traits & one);
}

static const char *forbidden_crossing(const struct insn *jump, const struct insn *insn,
                                      bool rises) {
  if (jump->traits & ~(unsigned)(TRAIT_BARRIER | TRAIT_FIXED_NAMES) ||
      insn->traits &
          ~(unsigned)(TRAIT_LOADS | TRAIT_MAY_TRAP | TRAIT_FIXED_NAMES | TRAIT_READS_POOL))
    return "an insn with an effect crosses a jump";
  return rises && insn->traits & TRAIT_MAY_TRAP ? "an insn that may trap is speculated" : NULL;
}

static const char *forbidden_swap(const struct motion *motion, unsigned earlier, unsigned later) {
  const struct insn *a = motion->old.insns.items[earlier];
  const struct insn *b = motion->old.insns.items[later];
  if (motion->lower && (a == motion->upper->last || b == motion->upper->last))
    return a == motion->upper->last ? forbidden_crossing(a, b, true)
                                    : forbidden_crossing(b, a, false);
  if ((a->traits | b->traits) & TRAIT_BARRIER)
    return "an insn crosses a barrier";
  if (a->traits & b->traits & TRAIT_VOLATILE)
    return "volatile accesses change their order";
  if (pairs(a, b, TRAIT_FRAME_RELATED, TRAIT_FRAME_RELATED | TRAIT_FRAME_CODE))
    return "frame-related insns change their order";
  if (pairs(a, b, TRAIT_FENCES_MEMORY, TRAIT_LOADS | TRAIT_STORES))
    return "an access to memory crosses a fence";
  for (unsigned i = 0; i < a->access_count; i++)
    for (unsigned j = 0; j < b->access_count; j++)
      if ((a->accesses[i].stores || b->accesses[j].stores) &&
          may_overlap(motion, earlier, &a->accesses[i], later, &b->accesses[j]))
        return "a store crosses an access that may overlap it";
  return NULL;
}

/* An insertion sort meets each swapped pair once, and no other. */
static const char *broken_order(const struct motion *motion, struct arena *arena) {
  unsigned *sorted = ARENA_NEW(arena, unsigned, motion->new.insns.count);
  for (unsigned i = 0; i < motion->new.insns.count; i++) {
    const unsigned place = old_place(motion, motion->new.insns.items[i]);
    unsigned hole = i;
    for (; hole > 0 && sorted[hole - 1] > place; hole--) {
      const char *reason = forbidden_swap(motion, place, sorted[hole - 1]);
      if (reason)
        return reason;
      sorted[hole] = sorted[hole - 1];
    }
    sorted[hole] = place;
  }
  return NULL;
}

static void lay_out(struct motion *motion, struct arena *arena, const struct revision *revision) {
  motion->old.upper_count = motion->old.insns.count;
  motion->new.upper_count = motion->new.insns.count;
  for (const struct insn *insn = revision ? revision->block->first : NULL; insn; insn = insn->next)
    STACK_PUSH(arena, motion->old.insns) = insn;
  for (unsigned i = 0; revision && i < revision->count; i++)
    STACK_PUSH(arena, motion->new.insns) = revision->insns[i];
}

/* The jump must end the upper block in both forms, so that whatever changes its block passes it. */
static bool is_one_path(const struct motion *motion) {
  const struct block *lower = motion->lower;
  const unsigned count = motion->new.upper_count;
  return lower->predecessor_count == 1 && lower->predecessors[0]->from == motion->upper &&
         lower->predecessors[0]->kind != EDGE_IRREGULAR && count &&
         original(motion->new.insns.items[count - 1]) == motion->upper->last &&
         motion->upper->last->ends_block;
}

static const char *judge(struct motion *motion, const struct edit *edit, struct arena *arena) {
  const struct revision *revisions = edit->revisions;
  const bool is_pair = edit->revision_count == 2;
  const unsigned upper = is_pair && revisions[1].block->index < revisions[0].block->index;
  motion->upper = revisions[upper].block;
  motion->lower = is_pair ? revisions[!upper].block : NULL;
  lay_out(motion, arena, &revisions[upper]);
  lay_out(motion, arena, is_pair ? &revisions[!upper] : NULL);
  if (edit->revision_count > 2 || (is_pair && !is_one_path(motion)))
    return "insns move between blocks that are not one path";
  const char *reason = broken_membership(motion, arena);
  reason = reason ? reason : broken_reads(motion);
  for (unsigned i = 0; i < motion->new.insns.count && !reason; i++) {
    const struct insn *insn = motion->new.insns.items[i];
    if (!insn->block) {
      reason = broken_exits(motion, insn);
      reason = reason ? reason : broken_exits(motion, insn->copy_of);
    }
  }
  return reason ? reason : broken_order(motion, arena);
}

const char *check_motion(const struct edit *edit, struct reach *reach, struct host *host) {
  if (!edit->revision_count)
    return NULL;
  struct arena *arena = arena_create();
  struct motion motion = {.graph = edit->graph, .reach = reach, .host = host};
  const char *reason = judge(&motion, edit, arena);
  arena_destroy(arena);
  return reason;
}
