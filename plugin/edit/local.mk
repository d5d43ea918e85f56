core_sources += \
  plugin/edit/disturbance.c \
  plugin/edit/disturbance.h \
  plugin/edit/editor.c \
  plugin/edit/editor.h \
  plugin/edit/gain.c \
  plugin/edit/host.h \
  plugin/edit/registers.c \
  plugin/edit/wide-forms.c \
  plugin/edit/wide-forms.h \
  plugin/edit/widen.c \
  plugin/edit/widen.h
