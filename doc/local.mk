dist_doc_DATA += \
  doc/architecture.md \
  doc/assumptions.md \
  doc/checker.md \
  doc/compare.md \
  doc/descriptions.md \
  doc/distribution.md \
  doc/extend.md \
  doc/loop.md \
  doc/memory.md \
  doc/packaging.md \
  doc/registers.md \
  doc/reports.md \
  doc/results.md \
  doc/rotate.md \
  doc/scheduling.md \
  doc/testing.md \
  doc/usage.md \
  doc/verify.md

dist_man_MANS = doc/isaopt.1 doc/isaopt-rebuild.1 doc/isaopt-plugin.7
