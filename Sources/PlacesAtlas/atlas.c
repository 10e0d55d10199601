#include "atlas.h"

#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wc23-extensions"

#ifdef __has_embed
static const unsigned char bytes[] = {
#embed "atlas.bin"
};
static const unsigned char *const end = bytes + sizeof bytes;
#else
// Swift 6.0's C compiler lacks #embed, and PlacesDB must build with it. Its assembler looks in the include folder.
extern const unsigned char bytes[] __asm__("places_atlas_start");
extern const unsigned char end[] __asm__("places_atlas_end");
__asm__(".data\nplaces_atlas_start:\n.incbin \"../atlas.bin\"\nplaces_atlas_end:\n.byte 0\n.text");
#endif

const unsigned char *places_atlas_bytes(void) { return bytes; }

size_t places_atlas_size(void) { return (size_t)(end - bytes); }
