# The headers, and the package that find_package(gammut) reads.
include(CMakePackageConfigHelpers)

set(gammut_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/gammut)
write_basic_package_version_file(gammutConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/gammut TYPE INCLUDE)
install(TARGETS gammut EXPORT gammutTargets)
install(EXPORT gammutTargets NAMESPACE gammut:: DESTINATION ${gammut_package_dir})
install(FILES cmake/gammutConfig.cmake cmake/find_xsimd.cmake ${PROJECT_BINARY_DIR}/gammutConfigVersion.cmake
        DESTINATION ${gammut_package_dir})
