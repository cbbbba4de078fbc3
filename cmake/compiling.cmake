# How our sources are compiled. Most of a small file's time goes on the libraries' headers, so those
# are precompiled, and the files of one folder are joined into one unit.

option(SPECGATE_WERROR "Treat compiler warnings as errors" OFF)
option(SPECGATE_FILE_BY_FILE "Compile each file by itself, with only its own includes" OFF)

find_program(CCACHE ccache)
if(CCACHE)
  # Without this setting, ccache passes over whatever uses a precompiled header.
  set(launcher ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  set(CMAKE_C_COMPILER_LAUNCHER ${launcher} CACHE STRING "Runs the C compiler")
  set(CMAKE_CXX_COMPILER_LAUNCHER ${launcher} CACHE STRING "Runs the C++ compiler")
endif()
if(SPECGATE_FILE_BY_FILE)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# Records must not depend on the processor. On arm64, `char` would be unsigned, and a product that
# is added to something would be rounded once instead of twice.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsigned-char;-ffp-contract=off>")

# g++ takes the sources of a joined unit for headers, and would warn of their file-local types.
function(specgate_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    $<$<BOOL:${SPECGATE_WERROR}>:-Werror>)
endfunction()

# A target that only holds precompiled headers: the usual ones, and any that follow its name.
function(specgate_precompile target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
  specgate_warnings(${target})  # g++ refuses headers that were compiled with other warnings.
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <deque> <filesystem> <functional> <map> <mutex> <optional> <set> <sstream>
    <fmt/format.h> <nlohmann/json.hpp> ${ARGN})
endfunction()

# Since a folder's files share a unit, their file-local names must differ.
function(specgate_compile_by_folder target headers)
  specgate_warnings(${target})
  target_link_libraries(${target} PUBLIC ${headers})
  if(SPECGATE_FILE_BY_FILE)
    return()
  endif()
  target_precompile_headers(${target} REUSE_FROM ${headers})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
