#include <libxml/xmlversion.h>

// ICU's headers clash with Foundation's copy of them, and only describe fields that are never used here.
#undef LIBXML_ICU_ENABLED

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>
