/* Where the ABI has the other side of a call extend a narrow integer to a full word. Only what
 * GCC's own expansion relies on is believed: a scalar integer, passed under a prototype.
 *
 * A callee that has been compiled, and that nothing can replace, is also held to its own code. */
#include "gcc/lifted.h"
#include "gcc/session.h"

// clang-format off
#include "gimple.h"
#include "gimple-iterator.h"
#include "cgraph.h"
#include "opts.h"
#include "toplev.h"
// clang-format on

extern "C" {
#include "passes/extend/interface.h"
}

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

static void note_promoted_result(lifted_function &function, insn *call) {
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

struct interface {
  uint64_t word_arguments;
  abi_extension result;
};

/* By DECL_UID. An alias, a thunk and a function of another partition have none. */
static std::map<unsigned, interface> interfaces;

static bool may_be_patched(tree declaration) {
  const bool has_hotpatch =
      std::any_of(save_decoded_options, save_decoded_options + save_decoded_options_count,
                  [](const cl_decoded_option &option) {
                    return option.orig_option_with_args_text &&
                           startswith(option.orig_option_with_args_text, "-mhotpatch");
                  });
  return has_hotpatch || lookup_attribute("hotpatch", DECL_ATTRIBUTES(declaration)) ||
         flag_live_patching || crtl->patch_area_size || crtl->profile;
}

/* One may read an argument's register without saying so. GCC notes only those with operands. */
static bool has_user_asm() {
  for (const rtx_insn *rtl = get_insns(); rtl; rtl = NEXT_INSN(rtl)) {
    const_rtx pattern = NONJUMP_INSN_P(rtl) ? PATTERN(rtl) : pc_rtx;
    if (GET_CODE(GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern) == ASM_INPUT)
      return true;
  }
  return crtl->has_asm_statement;
}

/* -fipa-ra is the user's leave to let a caller depend on its callee's code. */
static bool callers_may_depend() {
  tree declaration = current_function_decl;
  const cgraph_node *node = cgraph_node::get(declaration);
  return flag_ipa_ra && POINTER_SIZE == 64 && node && node->callers &&
         decl_binds_to_current_def_p(declaration) &&
         !lookup_attribute("noipa", DECL_ATTRIBUTES(declaration)) && !may_be_patched(declaration) &&
         !has_user_asm();
}

void record_result(lifted_function &function, editor *core) {
  const_rtx result = crtl->return_rtx;
  if (result && REG_P(result) && REG_NREGS(result) == 1 &&
      family_register_bank(REGNO(result)) == BANK_GENERAL && callers_may_depend())
    interfaces[DECL_UID(current_function_decl)].result =
        find_result_extension(core, lift_register(function, REGNO(result)));
}

void record_arguments(lifted_function &, editor *core) {
  if (callers_may_depend())
    interfaces[DECL_UID(current_function_decl)].word_arguments = find_word_arguments(core);
}

/* By the symbol that is called, so the type of the call does not matter. */
static const interface *interface_of_callee(const lifted_function &function, rtx_insn *call) {
  const_rtx called = get_call_rtx_from(call);
  if (!flag_ipa_ra || !(function.context.options.passes & OPTION_PASS_EXTEND) || !called ||
      !MEM_P(XEXP(called, 0)))
    return nullptr;
  const_rtx address = XEXP(XEXP(called, 0), 0);
  if (GET_CODE(address) == CONST)
    address = XEXP(address, 0);
  if (GET_CODE(address) == UNSPEC && XVECLEN(address, 0) == 1) /* z's @PLT. */
    address = XVECEXP(address, 0, 0);
  const_tree callee = GET_CODE(address) == SYMBOL_REF ? SYMBOL_REF_DECL(address) : NULL_TREE;
  const auto found = callee ? interfaces.find(DECL_UID(callee)) : interfaces.end();
  return found == interfaces.end() ? nullptr : &found->second;
}

void note_call_extensions(lifted_function &function, insn *call) {
  note_promoted_result(function, call);
  const interface *callee = interface_of_callee(function, rtl_of(call));
  if (!callee)
    return;
  for (unsigned i = 0; i < call->read_count && i < 64; i++)
    if (register_is_hard(call->reads[i]) && callee->word_arguments & single_bit(call->reads[i]))
      call->word_reads |= single_bit(i);
  const abi_extension own = callee->result;
  if (!own.width || register_index(call->writes, call->write_count, own.reg) == call->write_count)
    return;
  if (!call->abi_extension_count)
    ARENA_APPEND(function.graph->arena, call->abi_extensions, call->abi_extension_count) = own;
  else if (call->abi_extensions->reg == own.reg && own.width < call->abi_extensions->width &&
           own.is_signed <= call->abi_extensions->is_signed)
    *call->abi_extensions = own;
}
