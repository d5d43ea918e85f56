/* Gives webs other registers. */
#ifndef ISAOPT_PASSES_REGISTERS_RECOLOUR_H
#define ISAOPT_PASSES_REGISTERS_RECOLOUR_H

#include "analysis/web.h"
#include "edit/editor.h"

enum { MAX_RECOLOURED = WEB_MAX_CLASHES + 1 };

struct recolouring {
  const struct web *web;
  reg_id to;
};

/* An edit that moves them all at once, and drops the copies that this leaves with nothing to do. */
struct edit edit_recolouring(struct editor *editor, const struct recolouring *moves,
                             unsigned count);

/* The best of the web's free registers that are not in `avoid`, or NO_REGISTER. */
reg_id choose_register(const struct graph *graph, const struct web *web, uint64_t avoid);

#endif
