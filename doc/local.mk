dist_doc_DATA += doc/testing.md
