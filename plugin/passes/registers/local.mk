peepholes += \
  plugin/passes/registers/dead-spill.c \
  plugin/passes/registers/reload.c \
  plugin/passes/registers/coalesce.c

core_sources += \
  plugin/passes/registers/promote.c \
  plugin/passes/registers/promote.h \
  plugin/passes/registers/recolour.c \
  plugin/passes/registers/recolour.h
