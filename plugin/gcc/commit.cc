/* Carries a checked edit out in RTL. Everything that can fail is tried before anything changes. */
#include "gcc/lifted.h"

namespace {

/* A gap that removes nothing begins behind this insn or note. */
rtx_insn *anchor_of(const block *where, const insn *last) {
  /* An empty part of a long basic block continues the part before it. */
  for (; !last && where->predecessor_count == 1; last = where->last) {
    const block *before = where->predecessors[0]->from;
    if (before->origin != where->origin || before->index >= where->index)
      break;
    where = before;
  }
  return last && last->origin ? rtl_of(last) : bb_note(static_cast<basic_block>(where->origin));
}

/* A note that reads registers speaks of the place where the insn stood. */
void drop_notes_of_place(rtx_insn *rtl) {
  const_rtx note = find_reg_equal_equiv_note(rtl);
  if (!note || !CONSTANT_P(XEXP(note, 0)))
    remove_reg_equal_equiv_notes(rtl);
  for (const reg_note kind : {REG_DEAD, REG_UNUSED, REG_INC})
    while (rtx stale = find_reg_note(rtl, kind, NULL_RTX))
      remove_note(rtl, stale);
}

void remove_edge_never_taken(const flow_edge *gone) {
  basic_block from = static_cast<basic_block>(gone->from->origin);
  remove_edge(gone->kind == EDGE_TAKEN ? BRANCH_EDGE(from) : FALLTHRU_EDGE(from));
  single_succ_edge(from)->flags |= EDGE_FALLTHRU;
  single_succ_edge(from)->probability = profile_probability::always();
}

void note_written(unsigned regno) {
  df_set_regs_ever_live(regno, true);
  if (epilogue_completed)
    family_keep_saved(regno);
}

class committer {
public:
  committer(lifted_function &function, const edit *change) : function(function), change(change) {}

  bool commit() {
    for_each_gap([this](const block *where, const gap &changes) { prepare(where, changes); });
    for (const retirement &retired : retirements)
      stage_mentions(retired.regno);
    for_each_gap([this](const block *, const gap &changes) { stage(changes); });
    if (!possible)
      cancel_changes(0);
    if (!possible || !apply_change_group()) {
      for (const retirement &retired : retirements)
        rebind_register(function, retired.reg, retired.regno);
      return false;
    }
    for_each_gap([this](const block *where, const gap &changes) { mark(where, changes); });
    unsigned index = 0;
    for_each_gap([&](const block *, const gap &changes) { install(changes, places[index++]); });
    for (const flow_edge *gone :
         make_array_slice(change->removed_edges, change->removed_edge_count))
      remove_edge_never_taken(gone);
    function.has_lost_edges |= change->removed_edge_count > 0;
    for (const auto &entry : removed)
      if (entry.second.is_deleted)
        delete_insn(entry.second.rtl);
    return true;
  }

private:
  struct retirement {
    reg_id reg;
    unsigned regno;
  };

  lifted_function &function;
  const edit *change;
  bool possible = true;
  auto_vec<retirement, 8> retirements;
  struct removal {
    rtx_insn *rtl;
    rtx pattern;
    bool is_deleted;
  };
  std::map<unsigned, removal> removed; /* By id. */
  /* For each gap: a note in front of which its new insns go, and their source position. */
  auto_vec<std::pair<rtx_insn *, location_t>, 8> places;

  template <typename visitor> void for_each_gap(visitor visit) {
    for (unsigned i = 0; i < change->revision_count; i++)
      for (gap changes = {}; revision_next_gap(&change->revisions[i], &changes);)
        visit(change->revisions[i].block, changes);
  }

  void widen_targets(const insn *added) {
    for (unsigned i = 0; i < added->effect_count; i++) {
      const expr *target = added->effects[i].target;
      if (added->effects[i].kind != EFFECT_SET || register_is_hard(target->reg) ||
          target->flag_mode)
        continue;
      const unsigned regno = function.regno_of[target->reg];
      if (target->width > GET_MODE_UNIT_BITSIZE(PSEUDO_REGNO_MODE(regno))) {
        retirements.safe_push({target->reg, regno});
        rebind_register(function, target->reg, REGNO(gen_reg_rtx(word_mode)));
      }
    }
  }

  void prepare(const block *where, const gap &changes) {
    /* The entry, the exit and the unwinder have no place in front of them. */
    possible &= where->origin &&
                static_cast<basic_block>(where->origin)->index >= NUM_FIXED_BLOCKS &&
                !(changes.following && !changes.following->origin);
    for (const insn *gone = changes.removed; gone != changes.following; gone = gone->next)
      removed[gone->id] = {rtl_of(gone), PATTERN(rtl_of(gone)), true};
    for (unsigned i = 0; i < changes.added_count; i++)
      widen_targets(changes.added[i]);
  }

  void stage_pattern(rtx_insn *rtl, rtx pattern) {
    validate_change(rtl, &PATTERN(rtl), with_current_pseudos(function, pattern), true);
  }

  void stage_mentions(unsigned regno) {
    if (regno >= DF_REG_SIZE(df))
      return;
    for (df_ref chain : {DF_REG_DEF_CHAIN(regno), DF_REG_USE_CHAIN(regno)}) {
      for (df_ref ref = chain; ref; ref = DF_REF_NEXT_REG(ref)) {
        rtx_insn *rtl = DF_REF_INSN(ref);
        const insn *lifted = lifted_insn(function, rtl);
        const revision *revised = lifted ? edit_revision(change, lifted->block) : nullptr;
        if (lifted && (!revised || revision_keeps(revised, lifted)) &&
            mentions_retired_pseudo(function, PATTERN(rtl)))
          stage_pattern(rtl, PATTERN(rtl));
      }
    }
  }

  /* The insn whose RTL an added one takes over: a copy's own, or the jump that a jump replaces. */
  static const insn *predecessor_of(const gap &changes, const insn *added) {
    const insn *jump = changes.removed ? changes.removed->block->last : nullptr;
    return added->copy_of ? added->copy_of : added->ends_block ? jump : nullptr;
  }

  void stage(const gap &changes) {
    for (const insn *added : make_array_slice(changes.added, changes.added_count)) {
      const insn *old = predecessor_of(changes, added);
      rtx pattern = PATTERN(rtl_of(added));
      if (old && old->origin != added->origin)
        stage_pattern(rtl_of(old), pattern);
      else if (!old && !reload_completed)
        possible &= is_recognised(make_detached_insn(with_current_pseudos(function, pattern)));
    }
  }

  void mark(const block *where, const gap &changes) {
    rtx_insn *last = nullptr;
    for (insn *gone = changes.removed; gone != changes.following; gone = gone->next) {
      last = rtl_of(gone);
      if (gone->id >= function.lifted_count)
        continue;
      rtx_insn *note = emit_note_before(NOTE_INSN_DELETED, last);
      function.old_patterns.put(note, removed[gone->id].pattern);
      bind_insn(function, gone, note);
    }
    rtx_insn *anchor = last ? last : anchor_of(where, changes.preceding);
    places.safe_push({last ? emit_note_before(NOTE_INSN_DELETED, last)
                           : emit_note_after(NOTE_INSN_DELETED, anchor),
                      INSN_P(anchor) ? INSN_LOCATION(anchor) : UNKNOWN_LOCATION});
  }

  location_t location_for(const insn *added, location_t of_gap) {
    for (const replacement &each :
         make_array_slice(change->replacements, change->replacement_count))
      if (each.current == added)
        return INSN_LOCATION(removed[each.original->id].rtl);
    return of_gap;
  }

  void install(const gap &changes, std::pair<rtx_insn *, location_t> place) {
    for (insn *added : make_array_slice(changes.added, changes.added_count)) {
      const insn *old = predecessor_of(changes, added);
      rtx_insn *rtl =
          old ? removed[old->id].rtl
              : emit_insn_before_setloc(with_current_pseudos(function, PATTERN(rtl_of(added))),
                                        place.first, location_for(added, place.second));
      if (old) {
        removed[old->id].is_deleted = false;
        drop_notes_of_place(rtl);
      }
      if (old && !added->ends_block && PREV_INSN(place.first) != rtl) {
        df_set_bb_dirty(BLOCK_FOR_INSN(rtl));
        reorder_insns(rtl, rtl, PREV_INSN(place.first));
      }
      add_auto_inc_notes(rtl, PATTERN(rtl));
      bind_insn(function, added, rtl);
      for (const insn *gone = changes.removed; !old && gone != changes.following; gone = gone->next)
        added->traits |= gone->traits & TRAIT_FRAME_CODE;
      for (const reg_id reg : make_array_slice(added->writes, added->write_count))
        if (register_is_hard(reg) && reload_completed)
          note_written(function.regno_of[reg]);
    }
    remove_insn(place.first);
  }
};

} // namespace

bool commit_edit(lifted_function &function, const edit *change) {
  return committer(function, change).commit();
}
