/* Where the ABI has the other side of a call extend a narrow integer to a full word. Only what
 * GCC's own expansion relies on is believed: a scalar integer, passed under a prototype. */
#include "gcc/lifted.h"
#include "gcc/session.h"

// clang-format off
#include "gimple.h"
#include "gimple-iterator.h"
// clang-format on

/* Those that the current function calls through a type with another result. Cross-jumping may merge
 * such a call with a plain one, so no call of them is believed. */
static std::vector<unsigned> miscalled_functions;

void find_miscalled_functions(const pass_context &) {
  miscalled_functions.clear();
  basic_block origin = nullptr;
  FOR_EACH_BB_FN(origin, cfun) {
    for (gimple_stmt_iterator at = gsi_start_bb(origin); !gsi_end_p(at); gsi_next(&at)) {
      const gcall *call = dyn_cast<gcall *>(gsi_stmt(at));
      const_tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
      if (callee &&
          !types_compatible_p(TREE_TYPE(gimple_call_fntype(call)), TREE_TYPE(TREE_TYPE(callee))))
        miscalled_functions.push_back(DECL_UID(callee));
    }
  }
}

enum promotion_use { FOR_RESULT = 1, FOR_INCOMING_ARGUMENT = 2 };

static void note_if_promoted(lifted_function &function, insn *writer, const_rtx place,
                             const_tree type, const_tree function_type, promotion_use use) {
  if (!place || !REG_P(place) || !HARD_REGISTER_P(place) || !INTEGRAL_TYPE_P(type) ||
      GET_MODE(place) != word_mode || word_mode != Pmode)
    return;
  const machine_mode mode = TYPE_MODE(type);
  int is_unsigned = TYPE_UNSIGNED(type);
  const reg_id reg = lift_register(function, REGNO(place));
  if (GET_MODE_UNIT_BITSIZE(mode) >= BITS_PER_WORD ||
      promote_function_mode(type, mode, &is_unsigned, function_type, use) != word_mode)
    return;
  insn_add_write(function.graph, writer, reg);
  ARENA_APPEND(function.graph->arena, writer->abi_extensions, writer->abi_extension_count) =
      abi_extension{reg, uint8_t(GET_MODE_UNIT_BITSIZE(mode)), !is_unsigned};
}

void note_extended_arguments(lifted_function &function, insn *entry) {
  const_tree function_type = TREE_TYPE(current_function_decl);
  if (!prototype_p(function_type))
    return;
  for (tree parameter = DECL_ARGUMENTS(current_function_decl); parameter;
       parameter = DECL_CHAIN(parameter)) {
    const_tree type = TREE_TYPE(parameter);
    const_tree passed = DECL_ARG_TYPE(parameter);
    if (passed && TYPE_MAIN_VARIANT(passed) == TYPE_MAIN_VARIANT(type))
      note_if_promoted(function, entry, DECL_INCOMING_RTL(parameter), type, function_type,
                       FOR_INCOMING_ARGUMENT);
  }
}

void note_extended_result(lifted_function &function, insn *call) {
  const_rtx pattern = PATTERN(rtl_of(call));
  if (GET_CODE(pattern) == PARALLEL)
    pattern = XVECEXP(pattern, 0, 0);
  if (GET_CODE(pattern) != SET || GET_CODE(SET_SRC(pattern)) != CALL)
    return;
  const_rtx address = XEXP(SET_SRC(pattern), 0);
  const_tree callee = MEM_P(address) ? MEM_EXPR(address) : NULL_TREE;
  if (callee && DECL_P(callee) &&
      std::count(miscalled_functions.begin(), miscalled_functions.end(), DECL_UID(callee)))
    return;
  if (callee && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(callee)))
    note_if_promoted(function, call, SET_DEST(pattern), TREE_TYPE(TREE_TYPE(callee)),
                     TREE_TYPE(callee), FOR_RESULT);
}
