core_sources += \
  plugin/ir/chains.c \
  plugin/ir/edit.c \
  plugin/ir/edit.h \
  plugin/ir/expr.c \
  plugin/ir/expr.h \
  plugin/ir/graph.c \
  plugin/ir/graph.h \
  plugin/ir/host.h \
  plugin/ir/insn.c \
  plugin/ir/layout.h \
  plugin/ir/print.c \
  plugin/ir/structure.c
