#include "base_map.h"

#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wc23-extensions"

#ifndef __has_embed
#error "The base map is built in with #embed, which this C compiler lacks. Use a Swift toolchain newer than 6.0."
#else
static const unsigned char bytes[] = {
#embed "base-map.gz"
};

const unsigned char *places_base_map_bytes(void) { return bytes; }

size_t places_base_map_size(void) { return sizeof bytes; }
#endif
