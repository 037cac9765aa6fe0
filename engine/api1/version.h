/* The release. The two module tables have versions of their own. */
#ifndef SCUFF_API_VERSION_H
#define SCUFF_API_VERSION_H

#define SCUFF_VERSION "0.1.0"

#endif
