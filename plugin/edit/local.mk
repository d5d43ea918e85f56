core_sources += \
  plugin/edit/editor.c \
  plugin/edit/editor.h \
  plugin/edit/gain.c \
  plugin/edit/holding.c \
  plugin/edit/holding.h \
  plugin/edit/hot-values.c \
  plugin/edit/hot-values.h \
  plugin/edit/laws.c \
  plugin/edit/laws.h \
  plugin/edit/lineage.c \
  plugin/edit/lineage.h \
  plugin/edit/motion.c \
  plugin/edit/motion.h \
  plugin/edit/old-values.c \
  plugin/edit/old-values.h \
  plugin/edit/readers.c \
  plugin/edit/readers.h \
  plugin/edit/rename.c \
  plugin/edit/rename.h \
  plugin/edit/sinking.c \
  plugin/edit/sinking.h \
  plugin/edit/substitute.c \
  plugin/edit/substitute.h \
  plugin/edit/wide-forms.c \
  plugin/edit/wide-forms.h \
  plugin/edit/widen.c \
  plugin/edit/widen.h
