peepholes += \
  plugin/passes/loop/countdown.c \
  plugin/passes/loop/merge.c \
  plugin/passes/loop/update.c

core_sources += \
  plugin/passes/loop/countdown.h \
  plugin/passes/loop/counter.c \
  plugin/passes/loop/counter.h \
  plugin/passes/loop/rebase.c \
  plugin/passes/loop/rebase.h
