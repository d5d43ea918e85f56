core_sources += \
  plugin/extend/copies.c \
  plugin/extend/copies.h \
  plugin/extend/extend.c \
  plugin/extend/extend.h \
  plugin/extend/loads.c \
  plugin/extend/loads.h
