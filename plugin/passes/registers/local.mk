peepholes += \
  plugin/passes/registers/dead-spill.c \
  plugin/passes/registers/reload.c \
  plugin/passes/registers/coalesce.c \
  plugin/passes/registers/sink.c

core_sources += \
  plugin/passes/registers/shrink-wrap.c \
  plugin/passes/registers/shrink-wrap.h \
  plugin/passes/registers/promote.c \
  plugin/passes/registers/promote.h \
  plugin/passes/registers/recolour.c \
  plugin/passes/registers/recolour.h
