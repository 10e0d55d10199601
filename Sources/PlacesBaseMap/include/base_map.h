#include <stddef.h>

// The bytes of base-map.gz. Swift's own way to embed a file would compile each of them as a literal.
const unsigned char *places_base_map_bytes(void);
size_t places_base_map_size(void);
