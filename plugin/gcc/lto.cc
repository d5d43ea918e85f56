/* A file's settings are an attribute of each of its functions. GCC streams attributes, copies them
 * to clones, merges no functions whose attributes differ, and ignores one that it does not know.
 * That leaves inlining, and the functions that it makes from nothing. */
#include "gcc/builds.h"

#include "cgraph.h"

namespace {

/* No source can spell it. */
constexpr char ATTRIBUTE[] = "isaopt settings";

void attach(tree function, const char *record) {
  tree value = build_tree_list(NULL_TREE, build_string(int(strlen(record)) + 1, record));
  tree attribute = build_tree_list(get_identifier(ATTRIBUTE), value);
  if (!attribute_list_contained(DECL_ATTRIBUTES(function), attribute))
    DECL_ATTRIBUTES(function) = chainon(attribute, DECL_ATTRIBUTES(function));
}

void attach_own_record(cgraph_node *node, void *data) {
  desc_error problem;
  const char *record = settings_record(static_cast<settings *>(data), &problem);
  if (!record)
    fatal_error(UNKNOWN_LOCATION, "isaopt: %s", problem.message);
  if (*record)
    attach(node->decl, record);
}

void mark_functions(void *, void *settings) {
  if (!flag_generate_lto || flag_wpa)
    return;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION(node) { attach_own_record(node, settings); }
  symtab->add_cgraph_insertion_hook(attach_own_record, settings);
}

/* Inlining is decided by now, and not yet done. */
void mark_callers_of_inlined_code(void *, void *) {
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    if (node->inlined_to)
      for (const char *record : settings_records_of(node->decl))
        attach(node->inlined_to->decl, record);
  }
}

/* -ftree-parallelize-loops moves loops to new functions, which wait until all others are done. */
void mark_outlined_loops(void *, void *) {
  static unsigned seen;
  for (; seen < cgraph_new_nodes.length(); seen++)
    for (const char *record : settings_records_of(current_function_decl))
      attach(cgraph_new_nodes[seen]->decl, record);
}

} // namespace

void register_lto(const char *plugin_name, settings *settings, bool is_disabled) {
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, mark_functions, settings);
  if (is_disabled)
    return;
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_END, mark_callers_of_inlined_code, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, mark_outlined_loops, nullptr);
}

std::vector<const char *> settings_records_of(tree function) {
  std::vector<const char *> records;
  for (tree each = DECL_ATTRIBUTES(function); (each = lookup_attribute(ATTRIBUTE, each));
       each = TREE_CHAIN(each))
    records.push_back(TREE_STRING_POINTER(TREE_VALUE(TREE_VALUE(each))));
  return records;
}
