find_package(GTest REQUIRED)

# One test program for each code folder.
function(specgate_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE specgate_${folder} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE SPECGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising test bodies costs far more time than it saves.
  target_compile_options(${folder}_tests PRIVATE -O0)
  specgate_warnings(${folder}_tests)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endfunction()


