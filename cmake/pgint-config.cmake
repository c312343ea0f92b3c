# Defines pgint::static, pgint::shared, and pgint::pgint: the first, or the second if
# BUILD_SHARED_LIBS is on.
include(${CMAKE_CURRENT_LIST_DIR}/pgint-targets.cmake)

if(NOT TARGET pgint::pgint)
  add_library(pgint::pgint INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS)
    target_link_libraries(pgint::pgint INTERFACE pgint::shared)
  else()
    target_link_libraries(pgint::pgint INTERFACE pgint::static)
  endif()
endif()
