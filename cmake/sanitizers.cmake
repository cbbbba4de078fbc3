# An instrumented build, for `./dev sanitize` and `./dev fuzz`. It needs clang. The grammars, which
# are C and not ours, stay as they are.
set(SPECGATE_SANITIZERS "" CACHE STRING "What -fsanitize= is given, such as address,undefined")

if(SPECGATE_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=${SPECGATE_SANITIZERS} -fno-sanitize-recover=all")
endif()
if(SPECGATE_SANITIZERS MATCHES fuzzer)
  set(untraced ${PROJECT_SOURCE_DIR}/tests/fuzz/untraced.txt)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fsanitize-coverage-ignorelist=${untraced}>)
endif()
