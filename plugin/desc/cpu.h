/* A CPU's pipeline, in the one form that both itineraries and InstRW models take. */
#ifndef ISAOPT_DESC_CPU_H
#define ISAOPT_DESC_CPU_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h>

enum { DESC_MAX_UNITS = 64, DESC_MAX_RESULTS = 4, DESC_MAX_READS = 8 };

struct desc_unit {
  const char *name;
  unsigned count; /* Identical copies. */
};

/* One copy of any one of `units` is held for `cycles`, from `start` cycles after issue. */
struct desc_usage {
  uint64_t units; /* Bit N is the CPU's unit N. */
  unsigned start, cycles;
};

struct desc_timing {
  bool is_modelled;   /* If not, these are defaults: one slot, one cycle or a load's, no units. */
  unsigned latency;   /* Of the first result, by its bypass if it has one. */
  unsigned micro_ops; /* Dispatch or decoder slots: 2 if cracked. */
  bool begins_group, ends_group; /* Both: it is alone in its group. */
  const struct desc_usage *usages;
  unsigned usage_count;
  /* By desc_operand.result. Implicit results, such as the flags, follow the named ones, and the
   * last one stated fills the rest; so the last entry is the latency of the flags. */
  uint16_t result_latency[DESC_MAX_RESULTS];
  /* By desc_operand.read: how many cycles after issue the value is first needed. */
  int16_t read_advance[DESC_MAX_READS];
  /* Sets of bypasses. A result and a read that share one save a cycle. */
  uint32_t result_bypass[DESC_MAX_RESULTS], read_bypass[DESC_MAX_READS];
};

struct desc_cpu {
  const char *name;
  unsigned issue_width; /* Micro-ops a cycle. */
  bool in_order;
  unsigned window; /* Micro-ops in flight; 0 if in order or unknown. */
  unsigned load_latency;
  unsigned mispredict_penalty;
  unsigned group_size;     /* Slots in a dispatch or decoder group; 0 if it forms none. */
  unsigned group_branches; /* Further slots that only branches take. */
  const struct desc_unit *units;
  unsigned unit_count;
};

/* Cycles from the producer's issue to the consumer's. Pass -1 for a result or a read that is not
 * known: the first result is taken, and a read at issue. */
static inline unsigned desc_dependence_latency(const struct desc_timing *producer, int result,
                                               const struct desc_timing *consumer, int read) {
  result = MIN(MAX(result, 0), DESC_MAX_RESULTS - 1);
  const bool read_is_known = read >= 0 && read < DESC_MAX_READS;
  const bool bypasses =
      producer->result_bypass[result] & consumer->read_bypass[read_is_known ? read : 0];
  const int advance = read_is_known ? consumer->read_advance[read] : 0;
  return (unsigned)MAX(producer->result_latency[result] - advance - bypasses, 0);
}

#endif
