peepholes += \
  plugin/passes/memory/multiply.c \
  plugin/passes/memory/field.c \
  plugin/passes/memory/offset.c \
  plugin/passes/memory/update.c \
  plugin/passes/memory/loads.c \
  plugin/passes/memory/block.c \
  plugin/passes/memory/stores.c \
  plugin/passes/memory/in-place.c \
  plugin/passes/memory/repeat.c \
  plugin/passes/memory/operand.c \
  plugin/passes/memory/constant.c

core_sources += \
  plugin/passes/memory/access.c \
  plugin/passes/memory/access.h \
  plugin/passes/memory/linear.c \
  plugin/passes/memory/linear.h
