core_sources += \
  plugin/support/arena.c \
  plugin/support/arena.h \
  plugin/support/bitmap.h plugin/support/bits.h \
  plugin/support/sorted.h plugin/support/stack.h
