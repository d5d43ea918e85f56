dist_doc_DATA += doc/checker.md
dist_doc_DATA += doc/testing.md
