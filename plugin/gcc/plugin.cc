/* The plugin's entry: takes the arguments, and puts the passes in their places. */
#include "gcc/gcc-headers.h"

#include "gcc/builds.h"
#include "gcc/family.h"
#include "gcc/session.h"
#include "gcc/unit.h"
#include "plugin-version.h"

extern "C" {
#include "loader/compiler.h"
}

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

namespace {

constexpr char EXEMPTING_ATTRIBUTE[] = "no_isaopt";
constexpr unsigned EARLY_PASSES = OPTION_PASS_ROTATE | OPTION_PASS_EXTEND | OPTION_PASS_COMPARE |
                                  OPTION_PASS_MEMORY | OPTION_PASS_LOOP;

/* The one plugin-wide object. It lives as long as the compiler. */
class plugin_state {
public:
  plugin_state(const options &options, struct settings *settings) : settings(settings) {
    if (const char *problem = recorder_start(&record, &options))
      fatal_error(UNKNOWN_LOCATION, "isaopt: %s", problem);
  }

  recorder record = {};

  bool runs(unsigned passes, const function *function) {
    return (options_for(function->decl).passes & passes) && optimize > 0 && !optimize_debug &&
           family_is_supported() &&
           !lookup_attribute(EXEMPTING_ATTRIBUTE, DECL_ATTRIBUTES(function->decl));
  }

  void run(void (*pass)(const pass_context &)) {
    const uint64_t changes = record.made + record.mended;
    const pass_context context = context_for_current_function();
    if (!is_stock_copy() || pass == count_executed_insns)
      pass(context);
    if (record.made + record.mended != changes)
      stamp_change(settings, record.made);
  }

private:
  pass_context context_for_current_function() {
    const options &options = options_for(current_function_decl);
    desc_error problem;
    const desc *desc = settings_description(settings, family_tuned_cpu(), &problem);
    if (!desc)
      fatal_error(UNKNOWN_LOCATION, "isaopt: %s", problem.message);
    record_current_function(record);
    return {options, desc, record};
  }

  const options &options_for(tree function) {
    const std::vector<const char *> records = settings_records_of(function);
    return *settings_select(settings, records.data(), records.size(), record.made);
  }

  struct settings *settings;
};

struct placement {
  const char *name;
  const char *neighbour; /* Ours runs whether or not that pass's gate lets it. */
  unsigned passes;       /* It runs if any of these is asked for. */
  void (*run)(const pass_context &context);
  pass_positioning_ops side = PASS_POS_INSERT_AFTER;
};

constexpr unsigned ALL_PASSES = EARLY_PASSES | OPTION_PASS_SCHEDULE | OPTION_PASS_REGISTERS;

/* A name that begins with a star has no dump. */
const placement placements[] = {
    {"*isaopt_calls", "optimized", ALL_PASSES, find_miscalled_functions},
    {"*isaopt_mark", "optimized", OPTION_PASS_EXTEND, mark_index_arithmetic},
    {"isaopt_indices", "dfinit", OPTION_PASS_EXTEND, run_index_pass},
    {"isaopt_early", "combine", EARLY_PASSES, run_early_passes},
    {"*isaopt_spills", "reload", ALL_PASSES, find_spill_slots},
    {"isaopt_saves", "pro_and_epilogue", OPTION_PASS_REGISTERS, run_saves_pass,
     PASS_POS_INSERT_BEFORE},
    {"isaopt_late", "sched2", ALL_PASSES, run_late_passes},
    {"isaopt_schedule", "isaopt_late", ALL_PASSES, run_schedule_pass},
    {"*isaopt_count", "alignments", ALL_PASSES, count_executed_insns},
    {"*isaopt_locations", "vartrack", ALL_PASSES, run_locations_pass},
    {"isaopt_padding", "shorten", OPTION_PASS_LOOP, trim_padding},
    {"*isaopt_recheck", "shorten", ALL_PASSES, recheck_live_flags},
};

pass_data data_of(const placement &place) {
  const bool is_gimple = strcmp(place.neighbour, "optimized") == 0;
  const unsigned finish = place.run == run_late_passes ? TODO_do_not_ggc_collect
                          : place.name[0] == '*' || place.run == trim_padding ? 0
                                                                              : TODO_df_finish;
  return {is_gimple ? GIMPLE_PASS : RTL_PASS,
          place.name,
          OPTGROUP_OTHER,
          TV_PLUGIN_RUN,
          0,
          0,
          0,
          0,
          finish};
}

class placed_pass : public opt_pass {
public:
  placed_pass(const placement &place, plugin_state &state)
      : opt_pass(data_of(place), g), place(place), state(state) {}

  bool gate(function *function) override { return state.runs(place.passes, function); }

  unsigned execute(function *) override {
    if (g_timer)
      g_timer->push_client_item(place.name + (place.name[0] == '*'));
    state.run(place.run);
    if (g_timer)
      g_timer->pop_client_item();
    return 0;
  }

private:
  const placement &place;
  plugin_state &state;
};

tree handle_exemption(tree *node, tree name, tree, int, bool *ignore) {
  if (TREE_CODE(*node) != FUNCTION_DECL) {
    warning(OPT_Wattributes, "%qE attribute only applies to functions", name);
    *ignore = true;
  }
  return NULL_TREE;
}

void register_exemption(void *, void *) {
  static const attribute_spec exemption = {
      EXEMPTING_ATTRIBUTE, 0, 0, true, false, false, false, handle_exemption, nullptr};
  register_attribute(&exemption);
}

bool parse_arguments(const plugin_name_args &plugin, options &options) {
  for (int i = 0; i < plugin.argc; i++) {
    options_error problem;
    if (!options_parse(&options, plugin.argv[i].key, plugin.argv[i].value, &problem)) {
      error("isaopt: %s", problem.message);
      return false;
    }
  }
  return true;
}

void print_information(const options &options) {
  /* Under -pipe the assembler reads the standard output. */
  FILE *out = asm_file_name && strcmp(asm_file_name, "-") == 0 ? stderr : stdout;
  if (options.wants_version)
    fprintf(out, "isaopt %s for GCC %s (%s)\n", PACKAGE_VERSION, gcc_version.basever, family_isa());
  if (options.wants_help)
    options_print_help(out);
}

compiler_build build_of(const plugin_gcc_version &version) {
  return {version.basever, version.datestamp, version.devphase, version.revision,
          version.configuration_arguments};
}

/* Nothing of GCC's may be called until this has said yes. */
bool was_built_for(const plugin_gcc_version &version) {
  const compiler_build own = build_of(gcc_version), running = build_of(version);
  if (compiler_builds_match(&own, &running))
    return true;
  fputs("isaopt: error: this plugin was built for ", stderr);
  compiler_print(stderr, &own);
  compiler_print_mismatch(stderr, &running);
  return false;
}

} // namespace

EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
  if (!compiler_is_for_power_or_z())
    return 0;
  if (!was_built_for(*version))
    return 1;
  static options options = options_default();
  if (!parse_arguments(*plugin, options))
    return 1;
  print_information(options);
  keep_paths_out_of_recorded_options(plugin->base_name);

  static plugin_info information = {PACKAGE_VERSION,
                                    "-fplugin-arg-isaopt-help lists the arguments"};
  register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &information);
  register_callback(plugin->base_name, PLUGIN_ATTRIBUTES, register_exemption, nullptr);
  settings *settings = settings_create(&options, family_isa());
  register_dependencies(plugin->base_name, options);
  register_lto(plugin->base_name, settings, options.disabled);
  static plugin_state state(options, settings);
  register_record(plugin->base_name, state.record, options);
  if (options.disabled)
    return 0;

  for (const placement &place : placements) {
    register_pass_info pass = {new placed_pass(place, state), place.neighbour, 1, place.side};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
  }
  return 0;
}
