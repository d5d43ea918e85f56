core_sources += \
  plugin/edit/editor.h \
  plugin/edit/host.h \
  plugin/edit/rewrite.h \
  plugin/edit/rewrites.def
