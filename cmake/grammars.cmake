# tree-sitter grammars, which Debian does not package. Each comes from its makers' npm package,
# pinned by hash. To build offline, put the archives in SPECGATE_GRAMMAR_DIR first.

set(SPECGATE_GRAMMAR_DIR ${PROJECT_BINARY_DIR}/grammars CACHE PATH "Where grammar archives are kept")

add_library(grammars INTERFACE)

# Adds one language to the library `grammars`.
function(specgate_grammar language version sha256)
  set(package tree-sitter-${language})
  set(archive ${SPECGATE_GRAMMAR_DIR}/${package}-${version}.tgz)
  set(unpacked ${PROJECT_BINARY_DIR}/grammars/${package}-${version})

  if(NOT EXISTS ${archive})
    find_program(NPM npm REQUIRED)
    message(STATUS "Fetching ${package} ${version}")
    file(MAKE_DIRECTORY ${SPECGATE_GRAMMAR_DIR})
    execute_process(COMMAND ${NPM} pack --loglevel=error --ignore-scripts ${package}@${version}
      WORKING_DIRECTORY ${SPECGATE_GRAMMAR_DIR} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()

  file(SHA256 ${archive} actual)
  if(NOT actual STREQUAL sha256)
    message(FATAL_ERROR "${archive} has SHA-256 ${actual}, not ${sha256}. Delete it and retry.")
  endif()
  if(NOT EXISTS ${unpacked}/package/src/parser.c)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked} PATTERNS package/src)
  endif()

  file(GLOB sources ${unpacked}/package/src/*.c)
  add_library(grammar_${language} STATIC ${sources})
  target_include_directories(grammar_${language} PRIVATE ${unpacked}/package/src)
  target_link_libraries(grammars INTERFACE grammar_${language})
endfunction()

specgate_grammar(python 0.23.6 aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)
