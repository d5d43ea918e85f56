/* Facts to try the rules on, each with values that it allows. */
#ifndef ISAOPT_TOOL_VERIFY_SAMPLE_H
#define ISAOPT_TOOL_VERIFY_SAMPLE_H

#include "analysis/fact.h"
#include "tool/verify/verify.h"

#include <inttypes.h>

enum { SMALL_WIDTH_LIMIT = 4, SAMPLE_MAX_VALUES = 1 << SMALL_WIDTH_LIMIT };

struct sample {
  struct fact fact;
  uint64_t values[SAMPLE_MAX_VALUES];
  unsigned count;
};

struct samples {
  struct sample *items;
  unsigned count;
};

/* Every reduced fact of a small width, with every value that it allows. */
struct samples sample_all(struct verifier *verifier, unsigned width);
/* A fact of any width, with its two ends and a few values between. */
struct sample sample_random(struct verifier *verifier, unsigned width);

/* Whether the fact allows the value, judged without the code under test. */
bool sample_allows(struct fact fact, uint64_t value);
/* Whether the fact is as fact.h promises: in range, not empty, and reduced. */
bool sample_is_well_formed(struct fact fact);

#define FACT_FORMAT "{%u bits, zeros %#" PRIx64 ", ones %#" PRIx64 ", %" PRId64 "..%" PRId64 "}"
#define FACT_FIELDS(fact) (fact).width, (fact).zeros, (fact).ones, (fact).min, (fact).max

#endif
