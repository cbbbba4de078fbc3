# One test program for each code folder.
function(specgate_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE specgate_${folder} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE SPECGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising test bodies costs far more time than it saves.
  target_compile_options(${folder}_tests PRIVATE -O0)
  specgate_warnings(${folder}_tests)
  specgate_share_headers(${folder}_tests <gmock/gmock.h>)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endfunction()

specgate_tests(support)
specgate_tests(specs)
specgate_tests(contracts)
specgate_tests(mocks)
specgate_tests(runner)
specgate_tests(loosening)
specgate_tests(gate)
target_include_directories(specs_tests SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(specs_tests PRIVATE VALIJSON_USE_EXCEPTIONS=1)
add_subdirectory(fuzz)

# The system's Python comes first, since that is the one that ./dev gives pytest and jsonschema.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
set(pytest ${SYSTEM_PYTHON} -B -m pytest -q -rs -p no:cacheprovider)
add_test(NAME e2e COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
set_tests_properties(e2e PROPERTIES ENVIRONMENT SPECGATE=$<TARGET_FILE:specgate>)
