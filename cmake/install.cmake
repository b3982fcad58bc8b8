# The headers, the files that find_package and pkg-config read, and an archive of them all. None names the prefix, so an
# installation can be moved.
include(CMakePackageConfigHelpers)

set(gammut_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/gammut)
# Every release keeps the earlier ones' interface.
write_basic_package_version_file(gammutConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

file(RELATIVE_PATH gammut_pkgconfig_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gammut.pc.in gammut.pc @ONLY)

install(DIRECTORY include/gammut TYPE INCLUDE)
install(TARGETS gammut EXPORT gammutTargets)
install(EXPORT gammutTargets NAMESPACE gammut:: DESTINATION ${gammut_package_dir})
install(FILES cmake/gammutConfig.cmake cmake/find_xsimd.cmake ${PROJECT_BINARY_DIR}/gammutConfigVersion.cmake
        DESTINATION ${gammut_package_dir})
install(FILES ${PROJECT_BINARY_DIR}/gammut.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
install(FILES LICENSE CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gammut)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON) # nothing that is installed has to be built
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME gammut-${PROJECT_VERSION})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES [[/\\.git]] [[/\\.cache/]] /build/)
  include(CPack)
endif()
