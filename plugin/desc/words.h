/* How descriptions spell the values of enumerations. Each list ends with a null. */
#ifndef ISAOPT_DESC_WORDS_H
#define ISAOPT_DESC_WORDS_H

extern const char *const desc_flags_words[];
extern const char *const desc_property_words[]; /* By the number of the bit. */
extern const char *const desc_place_words[];    /* Likewise. */
extern const char *const desc_operation_words[];
extern const char *const desc_combine_words[];

#endif
