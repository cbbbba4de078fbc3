# What `cmake --install` installs, and the .deb and the tarball that `cpack` makes of it.

install(TARGETS specgate)
install(DIRECTORY docs examples schemas templates DESTINATION ${CMAKE_INSTALL_DOCDIR}
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN .pytest_cache EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# Installs what the program prints when it is given the arguments that follow `path`.
function(specgate_install_output path)
  set(file ${PROJECT_BINARY_DIR}/printed/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed/${folder})
  install(CODE "execute_process(
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:specgate>\" ${ARGN}
    OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()

specgate_install_output(man/man1/specgate.1 manual)
specgate_install_output(bash-completion/completions/specgate completion bash)
specgate_install_output(zsh/site-functions/_specgate completion zsh)
specgate_install_output(fish/vendor_completions.d/specgate.fish completion fish)

if(SPECGATE_STATIC)
  install(DIRECTORY ${SPECGATE_LIBRARIES}/licenses DESTINATION ${CMAKE_INSTALL_DOCDIR})
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE ${SPECGATE_ARCHITECTURE})
  set(CPACK_PACKAGE_FILE_NAME specgate-${PROJECT_VERSION}-linux-${SPECGATE_ARCHITECTURE})
else()
  # dpkg-shlibdeps adds the libraries, in the versions of the system that builds the package.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian_layout.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The specgate maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "contract tests, mocks and a pull request gate from OpenAPI")
set(CPACK_PACKAGE_DESCRIPTION "specgate turns an OpenAPI spec into contract tests and mocks. Its gate
blocks a change that adds a failure, or that weakens a test without
a matching change to the spec.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "curl, jq, python3")
include(CPack)
