# Built by `./dev bench` alone.
add_executable(evaluate_bodies EXCLUDE_FROM_ALL speed/evaluate_bodies.cpp)
target_link_libraries(evaluate_bodies PRIVATE specgate_specs)
target_include_directories(evaluate_bodies SYSTEM PRIVATE ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(evaluate_bodies PRIVATE VALIJSON_USE_EXCEPTIONS=1)
set_target_properties(evaluate_bodies PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
specgate_warnings(evaluate_bodies)
