dist_doc_DATA += doc/checker.md
dist_doc_DATA += doc/testing.md
dist_doc_DATA += doc/architecture.md
dist_doc_DATA += doc/extend.md
