core_sources += \
  plugin/extend/extend.c \
  plugin/extend/extend.h
