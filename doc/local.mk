dist_doc_DATA += doc/checker.md
dist_doc_DATA += doc/testing.md
dist_doc_DATA += doc/architecture.md
dist_doc_DATA += doc/extend.md
dist_doc_DATA += doc/packaging.md
dist_doc_DATA += doc/descriptions.md
dist_man_MANS = doc/isaopt.1 doc/isaopt-plugin.7
dist_doc_DATA += doc/reports.md
