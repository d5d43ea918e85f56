core_sources += \
  plugin/extend/copies.c \
  plugin/extend/copies.h \
  plugin/extend/extend.c \
  plugin/extend/extend.h \
  plugin/extend/loads.c \
  plugin/extend/loads.h \
  plugin/extend/placement.c \
  plugin/extend/placement.h \
  plugin/extend/readers.c \
  plugin/extend/readers.h \
  plugin/extend/substitute.c \
  plugin/extend/substitute.h
