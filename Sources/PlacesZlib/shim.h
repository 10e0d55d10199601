// Swift cannot use function-like macros.
#include <zlib.h>

static inline int places_start_raw_inflate(z_stream *stream) { return inflateInit2(stream, -MAX_WBITS); }

static inline int places_start_gzip_inflate(z_stream *stream) { return inflateInit2(stream, MAX_WBITS + 16); }

static inline int places_start_raw_deflate(z_stream *stream) {
  return deflateInit2(stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
}

// The quickest level, for an answer that a client is waiting for.
static inline int places_start_gzip_deflate(z_stream *stream) {
  return deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
}
