// Tests the C library on the sample, which the variable PLACESDB names.
#include <math.h>
#include <placesdb.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define REFUSED(call, kind) EXPECT((call) == 0 && strcmp(error.code, kind) == 0 && error.message[0] != 0)
#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { POINT_COUNT = 3000, THREAD_COUNT = 6 };

static double latitudes[POINT_COUNT];
static double longitudes[POINT_COUNT];

static void expect(int holds, const char *condition, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: expected %s\n", line, condition);
  exit(1);
}

static const char *text_at(const placesdb_column *column, size_t row) {
  return column->texts + column->text_offsets[row];
}

static void test_each_question(placesdb_handle places) {
  const char *const questions[][2] = {
      {"near", "Rijksmuseum"},
      {"view", "4.884,52.3595,4.886,52.3605"},
      {"search", "rijksmuseum"},
      {"along", "LINESTRING (4.884 52.36, 4.886 52.36)"},
      {"within", "POLYGON ((4.884 52.359, 4.887 52.359, 4.885 52.362, 4.884 52.359))"},
      {"show", "Rijksmuseum"},
  };
  for (size_t index = 0; index < sizeof questions / sizeof *questions; index++) {
    placesdb_handle answer =
        placesdb_query(places, questions[index][0], questions[index][1], OPTIONS("fields=title,lat,sample"), 0, NULL);
    const placesdb_answer *rows = placesdb_read(answer);
    EXPECT(rows != NULL && rows->column_count == 3 && rows->document == NULL);
    size_t row = 0;
    while (row < rows->row_count && strcmp(text_at(&rows->columns[0], row), "Rijksmuseum") != 0) row++;
    EXPECT(row < rows->row_count && fabs(rows->columns[1].numbers[row] - 52.36) < 0.001);
    EXPECT(rows->columns[2].truths[row] == 1 && strcmp(rows->coverage, "unknown") == 0);
    placesdb_free(answer);
    EXPECT(placesdb_read(answer) == NULL);
  }
}

static void test_document_and_notice(placesdb_handle places) {
  placesdb_handle answer = placesdb_query(places, "near", "52.36,4.88", OPTIONS("format=gpx", "lang=xx,en"), 0, NULL);
  const placesdb_answer *rows = placesdb_read(answer);
  EXPECT(rows != NULL && rows->column_count == 0 && strlen(rows->document) == rows->document_size);
  EXPECT(strstr(rows->document, "<name>Rijksmuseum</name>") != NULL);
  EXPECT(rows->notice_count > 0 && strstr(rows->notices[0], "'xx'") != NULL);
  placesdb_free(answer);
}

// Each row of a batch is what a single question gives.
static void test_batches(placesdb_handle places) {
  placesdb_handle counted = placesdb_count(places, latitudes, longitudes, POINT_COUNT, OPTIONS("radius=900"), 0, NULL);
  placesdb_handle found = placesdb_nearest(places, latitudes, longitudes, POINT_COUNT, OPTIONS("fields=title"), 0, NULL);
  placesdb_handle located = placesdb_where(latitudes, longitudes, POINT_COUNT, 0, NULL);
  EXPECT(counted != 0 && found != 0 && located != 0 && placesdb_read(found)->row_count == POINT_COUNT);
  const placesdb_column *counts = placesdb_read(counted)->columns;
  const placesdb_column *titles = placesdb_read(found)->columns;
  const placesdb_column *countries = placesdb_read(located)->columns;
  EXPECT(!counts->is_known[0] && !titles->is_known[0] && !countries->is_known[0]);
  for (size_t row = 1; row < POINT_COUNT; row += 97) {
    char place[64];
    snprintf(place, sizeof place, "%.17g,%.17g", latitudes[row], longitudes[row]);
    placesdb_handle around = placesdb_query(places, "near", place, OPTIONS("radius=900m", "limit=all"), 0, NULL);
    placesdb_handle first = placesdb_query(places, "near", place, OPTIONS("sort=distance", "limit=1"), 0, NULL);
    EXPECT(counts->is_known[row] && counts->integers[row] == (int64_t)placesdb_read(around)->row_count);
    EXPECT(strcmp(text_at(titles, row), text_at(placesdb_read(first)->columns, 0)) == 0);
    EXPECT(strcmp(text_at(countries, row), "NL") == 0);
    placesdb_free(around);
    placesdb_free(first);
  }
  placesdb_free(counted);
  placesdb_free(found);
  placesdb_free(located);
}

static void test_wrong_arguments(placesdb_handle places) {
  placesdb_error error;
  placesdb_handle cancellation = placesdb_cancellation();
  const double beyond = 91;
  REFUSED(placesdb_open("/no/such/file", NULL, &error), "missingDatabase");
  REFUSED(placesdb_open("", NULL, &error), "invalidInput");
  REFUSED(placesdb_open(NULL, OPTIONS("cache=-1"), &error), "invalidInput");
  REFUSED(placesdb_query(0, "near", "0,0", NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_query(cancellation, "near", "0,0", NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_query(places, "near", "0,0", NULL, places, &error), "invalidInput");
  REFUSED(placesdb_query(places, NULL, NULL, NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_query(places, "near", NULL, NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_query(places, "near", "\xff", NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_query(places, "near", "Xyzzyplugh", NULL, 0, &error), "notFound");
  REFUSED(placesdb_query(places, "within", "POINT (1 2)", NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_query(places, "near", "0,0", OPTIONS(""), 0, &error), "unknownOption");
  REFUSED(placesdb_query(places, "near", "0,0", OPTIONS("radius=nan"), 0, &error), "invalidInput");
  EXPECT(strcmp(error.option, "radius") == 0);
  REFUSED(placesdb_count(places, latitudes, longitudes, 1, NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_nearest(places, NULL, longitudes, 1, NULL, 0, &error), "invalidInput");
  REFUSED(placesdb_nearest(places, latitudes, longitudes, SIZE_MAX, NULL, 0, &error), "limitExceeded");
  REFUSED(placesdb_where(&beyond, &beyond, 1, 0, &error), "invalidInput");
  EXPECT(placesdb_query(places, "", "", NULL, 0, NULL) == 0 && placesdb_read(places) == NULL);

  char endless[6000] = "sort=";
  for (size_t length = strlen(endless); length + 3 < sizeof endless; length += 2) strcpy(endless + length, "é");
  REFUSED(placesdb_query(places, "near", "0,0", OPTIONS(endless), 0, &error), "invalidInput");
  EXPECT(memchr(error.message, 0, sizeof error.message) != NULL);

  placesdb_handle empty = placesdb_nearest(places, NULL, NULL, 0, NULL, cancellation, &error);
  EXPECT(empty != 0 && placesdb_read(empty)->row_count == 0);
  placesdb_cancel(cancellation);
  REFUSED(placesdb_query(places, "near", "0,0", NULL, cancellation, &error), "cancelled");
  REFUSED(placesdb_nearest(places, latitudes, longitudes, POINT_COUNT, NULL, cancellation, &error), "cancelled");
  REFUSED(placesdb_where(latitudes, longitudes, POINT_COUNT, cancellation, &error), "cancelled");
  for (int round = 0; round < 2; round++) {
    placesdb_free(empty);
    placesdb_free(cancellation);
    placesdb_cancel(cancellation);
  }
}

// Asks until the database has been closed under it.
static void *ask_until_closed(void *places) {
  placesdb_error error;
  placesdb_handle answer;
  do {
    answer = placesdb_nearest(*(const placesdb_handle *)places, latitudes, longitudes, POINT_COUNT, NULL, 0, &error);
    EXPECT(answer == 0 ? strcmp(error.code, "invalidInput") == 0 : placesdb_read(answer)->row_count == POINT_COUNT);
    placesdb_free(answer);
  } while (answer != 0);
  return NULL;
}

int main(void) {
  srand(1);
  for (size_t row = 0; row < POINT_COUNT; row++) {
    latitudes[row] = row == 0 ? NAN : 52.33 + 0.06 * rand() / RAND_MAX;
    longitudes[row] = 4.85 + 0.08 * rand() / RAND_MAX;
  }
  placesdb_handle places = placesdb_open(NULL, OPTIONS("cache=1"), NULL);
  EXPECT(places != 0 && strchr(placesdb_version(), '.') != NULL);

  char start[2];
  EXPECT(placesdb_default_path(NULL, 9) == strlen(getenv("PLACESDB")));
  EXPECT(placesdb_default_path(start, sizeof start) > sizeof start && strcmp(start, "/") == 0);

  pthread_t threads[THREAD_COUNT];
  for (int index = 0; index < THREAD_COUNT; index++) pthread_create(&threads[index], NULL, ask_until_closed, &places);
  test_each_question(places);
  test_document_and_notice(places);
  test_batches(places);
  test_wrong_arguments(places);
  placesdb_free(places);
  for (int index = 0; index < THREAD_COUNT; index++) pthread_join(threads[index], NULL);
  puts("The C library's tests passed.");
  return 0;
}
