# Looks for an installed xsimd 8.1 or later. Shared by the build and by the installed package.
if(NOT TARGET xsimd)
  # No version is asked for, since xsimd's package would accept only that major version.
  find_package(xsimd CONFIG QUIET)
  if(xsimd_FOUND AND xsimd_VERSION VERSION_LESS 8.1)
    message(FATAL_ERROR "gammut needs xsimd 8.1 or later, but ${xsimd_DIR} holds ${xsimd_VERSION}. "
                        "Point xsimd_DIR at a newer one.")
  endif()
  # Debian's xsimd links the optional xtl without defining it, which would reach the linker as -lxtl.
  if(xsimd_FOUND AND NOT TARGET xtl)
    get_property(gammut_xsimd_links TARGET xsimd PROPERTY INTERFACE_LINK_LIBRARIES)
    list(REMOVE_ITEM gammut_xsimd_links xtl)
    set_property(TARGET xsimd PROPERTY INTERFACE_LINK_LIBRARIES ${gammut_xsimd_links})
    unset(gammut_xsimd_links)
  endif()
endif()
