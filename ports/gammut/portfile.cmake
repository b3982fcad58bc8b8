# An overlay port, which builds the checkout that it lies in.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../.." ABSOLUTE)
if(NOT EXISTS "${SOURCE_PATH}/include/gammut/version.hpp")
  message(FATAL_ERROR "This port works only inside gammut's checkout. Give vcpkg that checkout's ports/ as an overlay.")
endif()

vcpkg_check_features(OUT_FEATURE_OPTIONS feature_options FEATURES compiled GAMMUT_INSTALL_COMPILED)
if("compiled" IN_LIST FEATURES)
  vcpkg_check_linkage(ONLY_STATIC_LIBRARY)
else()
  set(VCPKG_BUILD_TYPE release) # the headers need no second build
endif()

vcpkg_cmake_configure(
  SOURCE_PATH "${SOURCE_PATH}"
  OPTIONS ${feature_options} -DGAMMUT_BUILD_EXAMPLES=OFF -DGAMMUT_BUILD_TESTS=OFF -DGAMMUT_DOWNLOAD=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH share/cmake/gammut)

# vcpkg wants a library's pkg-config file beside that library.
foreach(prefix IN ITEMS "${CURRENT_PACKAGES_DIR}" "${CURRENT_PACKAGES_DIR}/debug")
  if(EXISTS "${prefix}/share/pkgconfig/gammut-compiled.pc")
    file(MAKE_DIRECTORY "${prefix}/lib/pkgconfig")
    file(RENAME "${prefix}/share/pkgconfig/gammut-compiled.pc" "${prefix}/lib/pkgconfig/gammut-compiled.pc")
  endif()
endforeach()
vcpkg_fixup_pkgconfig()

file(REMOVE_RECURSE
  "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share" "${CURRENT_PACKAGES_DIR}/share/doc")
file(INSTALL "${CURRENT_PORT_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
