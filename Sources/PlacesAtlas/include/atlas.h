#include <stddef.h>

// The bytes of atlas.bin. Swift's own way to embed a file would compile each of them as a literal.
const unsigned char *places_atlas_bytes(void);
size_t places_atlas_size(void);
