/* Carries a checked edit out in RTL. Everything that can fail is tried before anything changes. */
#include "gcc/lower.h"

namespace {

/* Where a gap's new insns go: behind this insn or note. */
rtx_insn *anchor_of(const block *where, const gap &changes) {
  const insn *last = changes.preceding;
  for (const insn *gone = changes.removed; gone != changes.following; gone = gone->next)
    last = gone;
  /* An empty part of a long basic block continues the part before it. */
  for (; !last && where->predecessor_count == 1; last = where->last) {
    const block *before = where->predecessors[0]->from;
    if (before->origin != where->origin || before->index >= where->index)
      break;
    where = before;
  }
  return last && last->origin ? rtl_of(last) : bb_note(static_cast<basic_block>(where->origin));
}

bool is_branch(const insn *lifted) { return lifted && insn_has_effect(lifted, EFFECT_BRANCH); }

void drop_value_notes(rtx_insn *rtl) {
  for (const reg_note kind : {REG_EQUAL, REG_EQUIV, REG_NOALIAS, REG_INC, REG_UNUSED, REG_NONNEG})
    while (rtx note = find_reg_note(rtl, kind, NULL_RTX))
      remove_note(rtl, note);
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
    for_each_gap([this](const block *where, const gap &changes) { install(where, changes); });
    for (rtx_insn *rtl : removed)
      delete_insn(rtl);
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
  auto_vec<rtx_insn *, 8> removed;

  template <typename visitor> void for_each_gap(visitor visit) {
    for (unsigned i = 0; i < change->revision_count; i++)
      for (gap changes = {}; revision_next_gap(&change->revisions[i], &changes);)
        visit(change->revisions[i].block, changes);
  }

  static insn *last_added(const gap &changes) {
    return changes.added_count ? changes.added[changes.added_count - 1] : nullptr;
  }

  static insn *last_removed(const gap &changes) {
    insn *last = nullptr;
    for (insn *gone = changes.removed; gone != changes.following; gone = gone->next)
      last = gone;
    return last;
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
    possible &= static_cast<basic_block>(where->origin)->index >= NUM_FIXED_BLOCKS &&
                !(changes.following && !changes.following->origin) &&
                is_branch(last_added(changes)) == is_branch(last_removed(changes));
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

  /* The last new insn moves into the last old one, which keeps its location and its label. */
  void stage(const gap &changes) {
    for (unsigned i = 0; i < changes.added_count; i++) {
      rtx pattern = PATTERN(rtl_of(changes.added[i]));
      if (changes.added[i] == last_added(changes) && last_removed(changes))
        stage_pattern(rtl_of(last_removed(changes)), pattern);
      else if (!reload_completed)
        possible &= is_recognised(make_carrier(with_current_pseudos(function, pattern)));
    }
  }

  void install(const block *where, const gap &changes) {
    rtx_insn *anchor = anchor_of(where, changes);
    const insn *heir = last_removed(changes) ? last_added(changes) : nullptr;
    for (const insn *gone = changes.removed; gone != changes.following; gone = gone->next)
      if (!heir || gone != last_removed(changes))
        removed.safe_push(rtl_of(gone));
    const location_t location = INSN_P(anchor) ? INSN_LOCATION(anchor) : UNKNOWN_LOCATION;
    for (unsigned i = 0; i < changes.added_count; i++) {
      insn *added = changes.added[i];
      rtx pattern = with_current_pseudos(function, PATTERN(rtl_of(added)));
      rtx_insn *rtl = anchor;
      if (added == heir)
        drop_value_notes(rtl);
      else if (heir)
        rtl = emit_insn_before_setloc(pattern, anchor, location);
      else
        rtl = anchor = emit_insn_after_setloc(pattern, anchor, location);
      add_auto_inc_notes(rtl, PATTERN(rtl));
      bind_insn(function, added, rtl);
    }
  }
};

} // namespace

bool commit_edit(lifted_function &function, const edit *change) {
  return committer(function, change).commit();
}
