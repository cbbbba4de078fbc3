# One static library for each code folder, which may include only the folders that it names.

function(specgate_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${SPECGATE_WERROR}>:-Werror>)
endfunction()

# specgate_layer(FOLDER [USES folder...] [LIBRARIES library...])
function(specgate_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

  set(stamp ${PROJECT_BINARY_DIR}/${folder}.includes-checked)
  string(JOIN "," allowed ${folder} ${layer_USES})
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${allowed}
            -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${sources}
    COMMENT "Checking what ${folder}/ includes"
    VERBATIM)

  add_library(specgate_${folder} STATIC ${sources} ${stamp})
  target_include_directories(specgate_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  list(TRANSFORM layer_USES PREPEND specgate_)
  target_link_libraries(specgate_${folder} PUBLIC ${layer_USES} ${layer_LIBRARIES})
  specgate_warnings(specgate_${folder})
  specgate_share_headers(specgate_${folder})
endfunction()
