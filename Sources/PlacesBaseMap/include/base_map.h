#include <stddef.h>

// The bytes of base-map.gz. Swift's own way to embed a file takes minutes to compile for one of this size.
const unsigned char *places_base_map_bytes(void);
size_t places_base_map_size(void);
