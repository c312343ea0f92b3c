add_library(pgint_criterion STATIC ${CMAKE_CURRENT_LIST_DIR}/criterion.c)
target_include_directories(pgint_criterion PUBLIC ${CMAKE_CURRENT_LIST_DIR})
