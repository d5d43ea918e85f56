/* Keeps the record of a unit for report= and bisect=, and holds each function to the plan of a
 * running `isaopt bisect`. Without those arguments it does nothing. */
#ifndef ISAOPT_GCC_REPORTER_H
#define ISAOPT_GCC_REPORTER_H

#include "gcc/gcc-headers.h"

extern "C" {
#include "options/options.h"
#include "report/plan.h"
#include "report/record.h"
#include "support/arena.h"
}

class insn_printer;

/* The insns of an edit, from reporter::listing. */
struct code_change {
  std::string before, after;
};

class reporter {
public:
  /* Ends the compilation if a folder cannot be written to. */
  reporter(const struct options &options, insn_printer &printer);
  reporter(const reporter &) = delete;
  reporter &operator=(const reporter &) = delete;

  /* Called ahead of each pass. */
  void see_current_function();
  bool may_edit() const { return edits_left > 0; }

  bool is_listing() const { return !folders.empty(); }
  /* The insn as lines of assembly, or of RTL where it has none yet. Overwrites `recog_data`. */
  std::string listing(rtx_insn *insn) const;
  /* `refusal` is empty for an edit that was made. */
  void add(const char *rewrite, uint64_t number, location_t where, const code_change &code,
           const char *refusal);

  void write();

private:
  const char *keep(const std::string &text);
  record_place place_of(location_t where);

  insn_printer &printer;
  std::vector<std::string> folders;
  std::unique_ptr<plan, void (*)(plan *)> trial{nullptr, plan_free};
  std::unique_ptr<arena, void (*)(arena *)> memory{arena_create(), arena_destroy};
  record_unit unit = {};
  int current_function = -1;
  uint64_t edits_left = PLAN_UNLIMITED;
};

#endif
