#include "desc/cpu.h"

unsigned desc_dependence_latency(const struct desc_timing *producer, int result,
                                 const struct desc_timing *consumer, int read) {
  if (result < 0)
    result = 0;
  if (result >= DESC_MAX_RESULTS)
    result = DESC_MAX_RESULTS - 1;
  const bool read_is_known = read >= 0 && read < DESC_MAX_READS;
  int cycles = producer->result_latency[result];
  if (read_is_known)
    cycles -= consumer->read_advance[read];
  if (producer->result_bypass[result] & consumer->read_bypass[read_is_known ? read : 0])
    cycles--;
  return cycles > 0 ? (unsigned)cycles : 0;
}
