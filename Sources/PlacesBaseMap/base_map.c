#include "base_map.h"

#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wc23-extensions"

// The compiler of Swift 6.0 lacks #embed, and builds a placesdb whose maps have no land.
static const unsigned char bytes[] = {
#ifdef __has_embed
#embed "base-map.gz" suffix(,)
#endif
    0};

const unsigned char *places_base_map_bytes(void) { return bytes; }

size_t places_base_map_size(void) { return sizeof bytes - 1; }
