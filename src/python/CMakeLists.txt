find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

add_library(pgint_python MODULE capsule.c cast.c column.c module.c reader.c slab.c types.c)
set_target_properties(pgint_python PROPERTIES C_EXTENSIONS ON)
target_include_directories(pgint_python SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_link_libraries(pgint_python PRIVATE pgint::static)
# Python's symbols come from the interpreter that loads the module.
target_link_options(pgint_python PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)
set_target_properties(pgint_python PROPERTIES PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY pgint C_VISIBILITY_PRESET hidden)

if(SKBUILD)
  install(TARGETS pgint_python DESTINATION pgint)
else()
  # With these links, this build folder can stand on PYTHONPATH.
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pgint/*.py)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/pgint)
  foreach(name IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  endforeach()
endif()
