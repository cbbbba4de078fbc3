# tree-sitter grammars, which Debian does not package. Each comes from its makers' npm package,
# pinned by hash. To build offline, put the archives in SPECGATE_GRAMMAR_DIR first.

set(SPECGATE_GRAMMAR_DIR ${PROJECT_BINARY_DIR}/grammars CACHE PATH "Where grammar archives are kept")

add_library(grammars INTERFACE)

# Adds one package's grammars to the library `grammars`. SCOPE is its npm scope, and FOLDERS are
# those of a package that holds several grammars.
function(specgate_grammar language version sha256)
  cmake_parse_arguments(PARSE_ARGV 3 grammar "" SCOPE FOLDERS)
  set(package tree-sitter-${language})
  set(stem ${package}-${version})
  if(grammar_SCOPE)
    set(package @${grammar_SCOPE}/${package})
    set(stem ${grammar_SCOPE}-${stem})
  endif()
  if(NOT grammar_FOLDERS)
    set(grammar_FOLDERS .)
  endif()
  set(archive ${SPECGATE_GRAMMAR_DIR}/${stem}.tgz)
  set(unpacked ${PROJECT_BINARY_DIR}/grammars/${stem})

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
  if(NOT EXISTS ${unpacked}/package/LICENSE)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked} PATTERNS *.c *.h package/LICENSE)
  endif()
  install(FILES ${unpacked}/package/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses
          RENAME tree-sitter-${language})

  add_library(grammar_${language} STATIC)
  foreach(folder IN LISTS grammar_FOLDERS)
    cmake_path(SET sources NORMALIZE ${unpacked}/package/${folder}/src)
    file(GLOB files ${sources}/*.c)
    target_sources(grammar_${language} PRIVATE ${files})
    target_include_directories(grammar_${language} PRIVATE ${sources})
  endforeach()
  target_link_libraries(grammars INTERFACE grammar_${language})
endfunction()

specgate_grammar(bash 0.23.3 10f4d67f56e07bc6cc34c49afb34e232269c1e0a19933880dfdb5dd738a8fc7d)
specgate_grammar(c-sharp 0.23.1 19c59068a19ff74b688c0985a19382503fc16b27f2b44b392aed908106700805)
specgate_grammar(cpp 0.23.4 615d152f70e7a6bed8f15a93c3c0c264c40dc71c1b6a1445646fff9439e776bc)
specgate_grammar(go 0.23.4 8779d20d322b4319ad8c833ea72ecb6d109cf1fec8979bdcdb5315a2e511dd2c)
specgate_grammar(java 0.23.5 6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6)
specgate_grammar(javascript 0.23.1 90e80b25a67517a4daf6ad751557bee21efbda7b7a5a554897933245d1734398)
specgate_grammar(kotlin 1.1.0 28916be3fdb0487dbd4fd0ea62281f969f15cab2bf13132ceb18d2fb167aa697
                 SCOPE tree-sitter-grammars)
specgate_grammar(php 0.23.12 4c07c4dd961ed1370328cd4f6213c8842f7ff08e7eb5b30293a3c1f0392527fb
                 FOLDERS php)
specgate_grammar(python 0.23.6 aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)
specgate_grammar(ruby 0.23.1 1f0f0c100e31ddf650962ebb1f1fb8420bdbabccd49582f6e731ea7478db639d)
specgate_grammar(rust 0.23.2 085f2e9cedb916c466b53180d6e4287148e309593e61ea92e2c4b01904d193bb)
specgate_grammar(typescript 0.23.2 0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1
                 FOLDERS typescript tsx)
