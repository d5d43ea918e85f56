core_sources += \
  plugin/report/binary.c \
  plugin/report/binary.h \
  plugin/report/measure.c \
  plugin/report/measure.h \
  plugin/report/paths.c \
  plugin/report/paths.h \
  plugin/report/plan.c \
  plugin/report/plan.h \
  plugin/report/record.h \
  plugin/report/recorder.c \
  plugin/report/recorder.h \
  plugin/report/stamp.c \
  plugin/report/stamp.h \
  plugin/report/write.c \
  plugin/report/write.h
core_libs += $(JANSSON_LIBS) $(ELF_LIBS)

tool_sources += \
  plugin/report/read.c \
  plugin/report/read.h \
  plugin/tool/bisect-command.c \
  plugin/tool/bisect/search.c \
  plugin/tool/bisect/search.h \
  plugin/tool/bisect/trial.c \
  plugin/tool/bisect/trial.h \
  plugin/tool/compare-command.c \
  plugin/tool/edited-command.c \
  plugin/tool/report-command.c \
  plugin/tool/report/html.c \
  plugin/tool/report/json.c \
  plugin/tool/report/match.c \
  plugin/tool/report/match.h \
  plugin/tool/report/package.c \
  plugin/tool/report/package.h \
  plugin/tool/report/summary.c \
  plugin/tool/report/summary.h \
  plugin/tool/report/table.c \
  plugin/tool/report/table.h \
  plugin/tool/report/text.c \
  plugin/tool/report/tree.c \
  plugin/tool/report/tree.h \
  plugin/tool/report/warnings.c
