/* Carries from GIMPLE to RTL that the `int` arithmetic behind an address does not overflow.
 *
 * That is true of one statement, so it is tied to one insn: the statement is given a location that
 * nothing else has, and expansion copies it to the insns that it emits for that statement. It is
 * believed only if just one of them computes anything, by the statement's own operator; and only
 * in the pass that follows at once, since later ones reuse, fold and speculate insns. */
#include "gcc/lifted.h"
#include "gcc/session.h"

// clang-format off
#include "gimple.h"
#include "gimple-iterator.h"
#include "ssa.h"
#include "value-query.h"
// clang-format on

namespace {

constexpr unsigned INT_BITS = 32;

struct marked_statement {
  location_t original;
  tree_code code;
  HOST_WIDE_INT constant; /* The second operand, or 0 if that is a variable. */
  rtx_insn *computation;
  unsigned computation_count;
};

std::map<location_t, marked_statement> marked;

/* A range is taken only as a sign that the value is far from wrapping, so one that a tree pass has
 * left a little stale does no harm. */
bool is_within(tree value, unsigned bits) {
  if (TREE_CODE(value) != SSA_NAME)
    return TREE_CODE(value) == INTEGER_CST && wi::min_precision(wi::to_wide(value), SIGNED) <= bits;
  int_range<2> range;
  READ_RECORDED_RANGE(range, value);
  if (range.undefined_p() || range.varying_p())
    return false;
  const wide_int low = range.lower_bound(), high = range.upper_bound();
  return wi::les_p(low, high) && wi::min_precision(low, SIGNED) <= bits &&
         wi::min_precision(high, SIGNED) <= bits;
}

/* With its operands read as signed, whatever their type. */
bool never_overflows(const gassign *statement) {
  tree result = gimple_assign_lhs(statement);
  tree left = gimple_assign_rhs1(statement), right = gimple_assign_rhs2(statement);
  if (TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(result)))
    return true;
  if (gimple_assign_rhs_code(statement) == MULT_EXPR)
    return is_within(left, INT_BITS / 2 - 1) && is_within(right, INT_BITS / 2 - 1);
  /* Any two of the three bound the third. */
  const unsigned bits = INT_BITS - 2;
  return is_within(result, bits) + is_within(left, bits) + is_within(right, bits) >= 2;
}

bool is_arithmetic(tree_code code) {
  return code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR;
}

/* Some tree passes regroup signed arithmetic as if it wrapped: `(a + 4) * s` becomes
 * `(a - 3) * s + 7 * s`, and a loop of additions a product. What they make up has no location, or
 * is named after strength reduction. */
bool is_made_up(tree name) {
  const gimple *source = SSA_NAME_DEF_STMT(name);
  const_tree identifier = SSA_NAME_IDENTIFIER(name);
  return is_gimple_assign(source) && is_arithmetic(gimple_assign_rhs_code(source)) &&
         INTEGRAL_TYPE_P(TREE_TYPE(name)) && TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(name)) &&
         (!gimple_has_location(source) || (identifier && id_equal(identifier, "slsr")));
}

/* Those names, and the joins that they reach. */
void find_wrapping_names(bitmap found) {
  auto_vec<tree, 32> work;
  unsigned version = 0;
  tree name = NULL_TREE;
  FOR_EACH_SSA_NAME(version, name, cfun) {
    if (is_made_up(name))
      work.safe_push(name);
  }
  while (!work.is_empty()) {
    name = work.pop();
    if (!bitmap_set_bit(found, SSA_NAME_VERSION(name)))
      continue;
    imm_use_iterator uses;
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_FAST(use, uses, name) {
      if (is_a<gphi *>(USE_STMT(use)))
        work.safe_push(gimple_phi_result(USE_STMT(use)));
    }
  }
}

/* An operand may be expanded in the middle of its reader, under the reader's location if it has
 * none. */
bool may_borrow_location(tree operand, const gimple *reader) {
  gimple *source = TREE_CODE(operand) == SSA_NAME ? SSA_NAME_DEF_STMT(operand) : nullptr;
  return source && is_gimple_assign(source) && gimple_bb(source) == gimple_bb(reader) &&
         !gimple_has_location(source) && has_single_use(operand) && !gimple_assign_load_p(source);
}

/* The new location differs only in the range that a diagnostic would underline. */
void mark(gassign *statement) {
  tree result = gimple_assign_lhs(statement), right = gimple_assign_rhs2(statement);
  const location_t original = gimple_location(statement);
  if (!INTEGRAL_TYPE_P(TREE_TYPE(result)) || TYPE_PRECISION(TREE_TYPE(result)) != INT_BITS ||
      !gimple_has_location(statement) || !never_overflows(statement) ||
      may_borrow_location(gimple_assign_rhs1(statement), statement) ||
      may_borrow_location(right, statement))
    return;
  source_range token;
  token.m_start = UNKNOWN_LOCATION;
  token.m_finish = MAP_START_LOCATION(LINEMAPS_ORDINARY_MAP_AT(line_table, 0)) + marked.size();
  tree carrier = build1_loc(original, NOP_EXPR, TREE_TYPE(result), result);
  const location_t unique = set_block(set_source_range(carrier, token), gimple_block(statement));
  gimple_set_location(statement, unique);
  marked[unique] = {original, gimple_assign_rhs_code(statement),
                    TREE_CODE(right) == INTEGER_CST ? wi::to_wide(right).to_shwi() : 0, nullptr, 0};
}

/* Walks back from addresses through what they are linear in. A hash that overflows, and that GCC
 * happens to leave alone, reaches an address through a mask or a remainder, so it is not met. */
class address_walk {
public:
  address_walk() { find_wrapping_names(wrapping); }

  void start_from(gimple *statement) {
    if (!is_gimple_assign(statement))
      return;
    tree source = gimple_assign_rhs1(statement), name = NULL_TREE;
    ssa_op_iter operands;
    if (gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR)
      add(gimple_assign_rhs2(statement));
    else if (gimple_assign_single_p(statement) && TREE_CODE(source) != CONSTRUCTOR &&
             (gimple_vuse(statement) || TREE_CODE(source) == ADDR_EXPR))
      FOR_EACH_SSA_TREE_OPERAND(name, statement, operands, SSA_OP_USE) {
        if (name != source)
          add(name);
      }
  }

  void finish() {
    while (!pending.is_empty()) {
      gimple *source = SSA_NAME_DEF_STMT(pending.pop());
      for (unsigned i = 0; is_a<gphi *>(source) && i < gimple_phi_num_args(source); i++)
        add(gimple_phi_arg_def(source, i));
      if (gassign *statement = dyn_cast<gassign *>(source))
        follow(statement);
    }
  }

private:
  auto_bitmap seen, wrapping;
  auto_vec<tree, 32> pending;

  void add(tree name) {
    if (TREE_CODE(name) == SSA_NAME && INTEGRAL_TYPE_P(TREE_TYPE(name)) &&
        bitmap_set_bit(seen, SSA_NAME_VERSION(name)))
      pending.safe_push(name);
  }

  /* A statement that reads a wrapped value may wrap back. */
  bool may_wrap(gassign *statement) {
    ssa_op_iter operands;
    tree name = NULL_TREE;
    FOR_EACH_SSA_TREE_OPERAND(name, statement, operands, SSA_OP_USE | SSA_OP_DEF) {
      if (bitmap_bit_p(wrapping, SSA_NAME_VERSION(name)))
        return true;
    }
    return false;
  }

  void follow(gassign *statement) {
    const tree_code code = gimple_assign_rhs_code(statement);
    const bool is_binary = is_arithmetic(code) || code == MIN_EXPR || code == MAX_EXPR;
    if (is_binary)
      add(gimple_assign_rhs2(statement));
    if (is_binary || code == SSA_NAME || code == NEGATE_EXPR ||
        (CONVERT_EXPR_CODE_P(code) &&
         TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(statement))) >= INT_BITS))
      add(gimple_assign_rhs1(statement));
    if (is_arithmetic(code) && !may_wrap(statement))
      mark(statement);
  }
};

bool only_moves(const_rtx set) {
  const_rtx source = set ? SET_SRC(set) : NULL_RTX;
  if (source && (GET_CODE(source) == SIGN_EXTEND || GET_CODE(source) == ZERO_EXTEND))
    source = XEXP(source, 0);
  return source && (REG_P(source) || SUBREG_P(source) || MEM_P(source) || CONST_INT_P(source));
}

bool computes(const expr *value, const marked_statement &statement) {
  if (value->width != INT_BITS || value->operand_count != 2)
    return false;
  const expr *right = value->operand[1];
  const HOST_WIDE_INT constant =
      right->code == EXPR_CONST ? sign_extend(right->value, INT_BITS) : 0;
  if (value->code == EXPR_ASHIFT)
    return statement.code == MULT_EXPR && constant > 0 &&
           exact_log2(statement.constant) == constant;
  return (!constant || constant == statement.constant) &&
         value->code == (statement.code == PLUS_EXPR    ? EXPR_PLUS
                         : statement.code == MINUS_EXPR ? EXPR_MINUS
                                                        : EXPR_MULT);
}

} // namespace

void mark_index_arithmetic(const pass_context &) {
  marked.clear();
  /* So early, an edit's effect on size is a guess. */
  if (POINTER_SIZE <= INT_BITS || optimize_function_for_size_p(cfun))
    return;
  address_walk walk;
  basic_block origin = nullptr;
  FOR_EACH_BB_FN(origin, cfun) {
    for (gimple_stmt_iterator at = gsi_start_bb(origin); !gsi_end_p(at); gsi_next(&at))
      walk.start_from(gsi_stmt(at));
  }
  walk.finish();
}

bool find_index_arithmetic() {
  bool found = false;
  for (rtx_insn *rtl = marked.empty() ? nullptr : get_insns(); rtl; rtl = NEXT_INSN(rtl)) {
    const auto entry = INSN_P(rtl) ? marked.find(INSN_LOCATION(rtl)) : marked.end();
    if (entry == marked.end())
      continue;
    INSN_LOCATION(rtl) = entry->second.original;
    if (NONDEBUG_INSN_P(rtl) && !only_moves(single_set(rtl))) {
      entry->second.computation = rtl;
      entry->second.computation_count++;
      found = true;
    }
  }
  return found;
}

void note_index_arithmetic(lifted_function &function) {
  for (const auto &entry : marked) {
    const marked_statement &statement = entry.second;
    insn *lifted =
        statement.computation_count == 1 ? lifted_insn(function, statement.computation) : nullptr;
    const effect *set = lifted ? insn_single_set(lifted) : nullptr;
    if (set && set == lifted->effects && computes(set->value, statement))
      lifted->never_overflows = true;
  }
}
