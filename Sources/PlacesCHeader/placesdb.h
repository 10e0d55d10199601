/*
 * placesdb: offline search for nearby Wikipedia articles, in a file that the `placesdb` command has filled.
 *
 *     placesdb_error error;
 *     placesdb_handle places = placesdb_open("places.db", NULL, &error);
 *     const char *options[] = {"radius=10km", "sights", "fields=title,distance_m", NULL};
 *     placesdb_handle answer = placesdb_query(places, "near", "52.35,4.83", options, 0, &error);
 *     const placesdb_answer *rows = placesdb_read(answer);
 *
 * Handles. Whatever a call makes is named by a number, which is never 0 and never used again. Give it to placesdb_free.
 * A number that was freed, made up, or is of another kind gives an error.
 *
 * Errors. A call that fails returns 0, and fills in `error` unless that is NULL.
 *
 * Options are those of the command and the server, without dashes: a list of "name=value", or "name" for a flag, that
 * ends with NULL. The list itself may be NULL. A distance without a unit is in metres.
 *
 * Text is UTF-8. Any pointer may be NULL, and one that is not must point to what its parameter describes.
 *
 * Threads. Any call may be made from any thread at any time, also on a handle that another thread is using or freeing.
 * Only the memory of an answer must not be read once it has been freed.
 */
#ifndef PLACESDB_H
#define PLACESDB_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A database, an answer or a cancellation. */
typedef uint64_t placesdb_handle;

/* Why a call failed. Each member is a string, which is cut short if it does not fit. */
typedef struct placesdb_error {
  /*
   * The kind, to branch on: "invalidInput", "unknownOption", "limitExceeded", "notFound", "ambiguous", "cancelled",
   * "missingDatabase", "foreignFile", "newerFormat", "unsupportedSQLite", "damaged", "busy" or "storage".
   * Later releases may add kinds.
   */
  char code[32];
  /* The option whose value is at fault, or "". */
  char option[32];
  /* The cause, for people. */
  char message[1984];
} placesdb_error;

/* The values of one field, a row each. Of texts, integers, numbers and truths, all but one are NULL. */
typedef struct placesdb_column {
  const char *name;
  /* 1 where a row has a value. Elsewhere it is 0, and the value is "", 0 or NaN. */
  const uint8_t *is_known;
  /* Strings, one after another. That of row i is texts + text_offsets[i], and they end at text_offsets[row_count]. */
  const char *texts;
  const size_t *text_offsets;
  const int64_t *integers;
  const double *numbers;
  /* 1 or 0. */
  const uint8_t *truths;
} placesdb_column;

/* What a call found. Later releases may add members at the end. */
typedef struct placesdb_answer {
  size_t row_count;
  size_t column_count;
  const placesdb_column *columns;
  /* With the option "format", the document in place of rows, followed by a zero byte. Otherwise NULL. */
  const char *document;
  size_t document_size;
  /* How much of a query's area was fetched: "full", "partial", "none" or "unknown". NULL for a batch. */
  const char *coverage;
  /* What the user should be told, such as how a name was taken, or that an area was never fetched. */
  size_t notice_count;
  const char *const *notices;
} placesdb_answer;

/* The library's version, such as "1.2.0". */
const char *placesdb_version(void);

/* Writes the path of the command's default database. Like snprintf, it cuts that to fit, and returns its whole length. */
size_t placesdb_default_path(char *buffer, size_t size);

/*
 * Opens a database for reading. Another process may be adding to it. A NULL path is the default one.
 * The one option is "cache", the most megabytes to keep between calls: 256 unless it is given.
 */
placesdb_handle placesdb_open(const char *path, const char *const *options, placesdb_error *error);

/*
 * Answers one question, with a row for each article. The question is named as its command is, and has its options:
 *
 *     question   subject
 *     "near"     coordinates, a name or a link
 *     "view"     a box, as "W,S,E,N"
 *     "search"   words
 *     "along"    lines in well-known text, or NULL with the option "via"
 *     "within"   polygons in well-known text
 *     "show"     a title, a link or a Wikidata id
 *     "saved"    NULL
 *
 * "fields" chooses the columns. "format" asks for a document instead, such as "json" or "gpx".
 * `cancellation` is 0 or a handle from placesdb_cancellation, here and below.
 */
placesdb_handle placesdb_query(placesdb_handle database, const char *question, const char *subject,
                               const char *const *options, placesdb_handle cancellation, placesdb_error *error);

/*
 * The batch calls give one row for each of `count` positions, in their order, and use every core. A position with a NaN
 * is missing, and its row has no values. One that is out of range is an error. A batch has at most 100 million.
 */

/* Counts the articles around each position. It takes the filters, "by=kind", and "radius", which may be repeated. */
placesdb_handle placesdb_count(placesdb_handle database, const double *latitudes, const double *longitudes,
                               size_t count, const char *const *options, placesdb_handle cancellation,
                               placesdb_error *error);

/* Finds the nearest article to each position. It takes the filters, "radius", "sort=here", "fields" and "with-text". */
placesdb_handle placesdb_nearest(placesdb_handle database, const double *latitudes, const double *longitudes,
                                 size_t count, const char *const *options, placesdb_handle cancellation,
                                 placesdb_error *error);

/* Gives the columns country, region, country_name and region_name. It needs no database. */
placesdb_handle placesdb_where(const double *latitudes, const double *longitudes, size_t count,
                               placesdb_handle cancellation, placesdb_error *error);

/* The contents of an answer, which are valid until it is freed. NULL if the handle is not an answer's. */
const placesdb_answer *placesdb_read(placesdb_handle answer);

/* Makes a cancellation, to hand to any number of calls. */
placesdb_handle placesdb_cancellation(void);

/* Makes those calls, and later ones, fail soon with "cancelled". It takes a lock, so a signal handler must not call it. */
void placesdb_cancel(placesdb_handle cancellation);

/* Frees what a handle names, if it names anything. A database closes when the calls that are using it have ended. */
void placesdb_free(placesdb_handle handle);

#ifdef __cplusplus
}
#endif

#endif
