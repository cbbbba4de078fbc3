# One static library for each layer. Its folders are listed in order, and a file may include only
# its own folder, the folders before it, and the layers that its own uses. So no cycle can be built.

# specgate_layer(LAYER [FOLDERS folder...] [USES layer...] [LIBRARIES library...])
# The files in the layer's root come last, and are its way in.
function(specgate_layer layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp ${layer}/*.h)

  set(stamp ${PROJECT_BINARY_DIR}/${layer}.includes-checked)
  set(check ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYER=${layer}
            "-DFOLDERS=${arg_FOLDERS}" "-DUSES=${arg_USES}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${sources} ${check}
    COMMENT "Checking what ${layer}/ includes"
    VERBATIM)
  add_custom_target(check_${layer} DEPENDS ${stamp})

  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(specgate_${layer} STATIC ${sources})
  add_dependencies(specgate_${layer} check_${layer})
  target_include_directories(specgate_${layer} PUBLIC ${PROJECT_SOURCE_DIR})
  list(TRANSFORM arg_USES PREPEND specgate_)
  target_link_libraries(specgate_${layer} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
  specgate_compile_by_folder(specgate_${layer} specgate_headers)
endfunction()
