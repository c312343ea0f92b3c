/* The DEFAULT marker, where the server treats it as data. */
#ifndef PGINT_POSTGRES_MARKER_H
#define PGINT_POSTGRES_MARKER_H

/* What the marker spells as a field in text format; itself if it is no such field. */
const char *unescaped(const char *marker);

#endif
