# Headers, both libraries, the CMake config package and pgint.pc.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/pgint)

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS pgint_static pgint_shared EXPORT pgint-targets)
install(EXPORT pgint-targets NAMESPACE pgint:: DESTINATION ${package_dir})

# Every release keeps the API of those before it, whatever its number.
write_basic_package_version_file(pgint-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/pgint-config.cmake ${PROJECT_BINARY_DIR}/pgint-config-version.cmake
        DESTINATION ${package_dir})

# Paths relative to pgint.pc itself stay right under `cmake --install --prefix`.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
# The loader looks in /usr/local/lib only after ldconfig, if at all, so programs are told the way.
set(pc_rpath "")
if(NOT WIN32 AND NOT CMAKE_INSTALL_PREFIX MATCHES "^/(usr/?)?$" AND NOT CMAKE_SKIP_INSTALL_RPATH
   AND NOT CMAKE_SKIP_RPATH)
  set(pc_rpath " -Wl,-rpath,\${libdir}")
endif()
configure_file(cmake/pgint.pc.in pgint.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pgint.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
