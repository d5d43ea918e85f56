core_sources += \
  plugin/report/plan.c \
  plugin/report/plan.h \
  plugin/report/record.h \
  plugin/report/write.c \
  plugin/report/write.h
core_libs += $(JANSSON_LIBS)

bridge_files += plugin/gcc/reporter.cc plugin/gcc/reporter.h
