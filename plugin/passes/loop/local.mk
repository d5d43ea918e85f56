peepholes += \
  plugin/passes/loop/sink.c \
  plugin/passes/loop/countdown.c \
  plugin/passes/loop/merge.c \
  plugin/passes/loop/update.c

core_sources += \
  plugin/passes/loop/countdown.h \
  plugin/passes/loop/counter.c \
  plugin/passes/loop/counter.h \
  plugin/passes/loop/draft.c \
  plugin/passes/loop/draft.h \
  plugin/passes/loop/jumps.c \
  plugin/passes/loop/jumps.h \
  plugin/passes/loop/outcome.c \
  plugin/passes/loop/outcome.h \
  plugin/passes/loop/padding.h \
  plugin/passes/loop/rebase.c \
  plugin/passes/loop/rebase.h \
  plugin/passes/loop/tails.c \
  plugin/passes/loop/tails.h
