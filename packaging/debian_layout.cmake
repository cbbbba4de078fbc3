# cpack runs this on the installed files. In a .deb, it puts them where Debian's policy wants them.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  file(RENAME ${share}/doc/specgate/CHANGELOG.md ${share}/doc/specgate/changelog)
  file(REMOVE ${share}/doc/specgate/LICENSE)
  execute_process(COMMAND gzip -9n man/man1/specgate.1 doc/specgate/changelog
                  WORKING_DIRECTORY ${share} COMMAND_ERROR_IS_FATAL ANY)
endif()
