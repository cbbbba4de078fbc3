# Fails when a file under FOLDER includes a folder that is not in the comma-separated ALLOWED.
cmake_minimum_required(VERSION 3.22)

string(REPLACE "," ";" allowed "${ALLOWED}")
file(GLOB_RECURSE sources ${FOLDER}/*.cpp ${FOLDER}/*.h)
foreach(source IN LISTS sources)
  file(STRINGS ${source} includes REGEX "^#include \"")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/\"]*).*" "\\1" used "${include}")
    if(NOT used IN_LIST allowed)
      message(SEND_ERROR "${source}: ${include}: this folder may use only ${ALLOWED}")
    endif()
  endforeach()
endforeach()
