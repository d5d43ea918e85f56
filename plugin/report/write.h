/* Stores records. Each function that fails leaves the cause in errno. */
#ifndef ISAOPT_REPORT_WRITE_H
#define ISAOPT_REPORT_WRITE_H

#include "report/record.h"

struct json_t;

/* Makes the folder, with its parents, and sees that files can be put in it. */
bool record_prepare_folder(const char *folder);

/* The file appears whole or not at all, however many compilers write at once. */
bool record_write(const struct record_unit *unit, const char *path);

/* A JSON string, without the bytes that are not UTF-8. */
struct json_t *record_text_json(const char *text);
struct json_t *record_edit_json(const struct record_edit *edit);

#endif
