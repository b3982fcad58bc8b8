// The release of gammut. The build reads its version from here.
#pragma once

#define GAMMUT_VERSION_MAJOR 0
#define GAMMUT_VERSION_MINOR 2
#define GAMMUT_VERSION_PATCH 0

/// One number that grows with each release, for use in #if: 10203 stands for 1.2.3.
#define GAMMUT_VERSION (GAMMUT_VERSION_MAJOR * 10000 + GAMMUT_VERSION_MINOR * 100 + GAMMUT_VERSION_PATCH)
