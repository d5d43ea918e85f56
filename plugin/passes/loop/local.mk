peepholes += plugin/passes/loop/sink.c

core_sources += \
  plugin/passes/loop/draft.c \
  plugin/passes/loop/draft.h \
  plugin/passes/loop/jumps.c \
  plugin/passes/loop/jumps.h \
  plugin/passes/loop/padding.h

include plugin/passes/loop/counters.mk
