# specgate_embed(TARGET HEADER FILE...) gives the target the header <HEADER>, in which the text of
# "folder/a-name.txt" is embedded::a_name_txt.
function(specgate_embed target header)
  set(text "// CMake writes this header.\n#pragma once\n\n#include <string_view>\n\n")
  string(APPEND text "namespace specgate::embedded {\n")
  foreach(path IN LISTS ARGN)
    file(READ ${path} contents)
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(APPEND text "constexpr std::string_view ${name} = R\"file(${contents})file\";\n")
  endforeach()
  string(APPEND text "}\n")

  set(folder ${PROJECT_BINARY_DIR}/generated)
  file(WRITE ${folder}/${header}.new "${text}")
  file(COPY_FILE ${folder}/${header}.new ${folder}/${header} ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
