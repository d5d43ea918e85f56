core_sources += \
  plugin/select/agreement.c \
  plugin/select/asm-forms.c \
  plugin/select/assembly.h \
  plugin/select/identify.c \
  plugin/select/select.c \
  plugin/select/select.h \
  plugin/select/shape.c
