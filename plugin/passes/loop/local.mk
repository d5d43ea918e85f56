peepholes += plugin/passes/loop/sink.c

core_sources += \
  plugin/passes/loop/draft.c \
  plugin/passes/loop/draft.h \
  plugin/passes/loop/jumps.c \
  plugin/passes/loop/jumps.h \
  plugin/passes/loop/outcome.c \
  plugin/passes/loop/outcome.h \
  plugin/passes/loop/padding.h \
  plugin/passes/loop/tails.c \
  plugin/passes/loop/tails.h

include plugin/passes/loop/counters.mk
