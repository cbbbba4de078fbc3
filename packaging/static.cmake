# The toolchain for a static Linux binary. SPECGATE_ARCHITECTURE is amd64 or arm64, and
# SPECGATE_LIBRARIES is the folder that libraries.sh has filled for it.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SPECGATE_ARCHITECTURE SPECGATE_LIBRARIES)
set(SPECGATE_STATIC ON)

set(processor_of_amd64 x86_64)
set(processor_of_arm64 aarch64)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${processor_of_${SPECGATE_ARCHITECTURE}})
set(triplet ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
set(CMAKE_C_COMPILER ${triplet}-gcc)
set(CMAKE_CXX_COMPILER ${triplet}-g++)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR}-static)
endif()

# Nothing but the C and C++ libraries comes from this machine.
set(usr ${SPECGATE_LIBRARIES}/usr)
set(CMAKE_FIND_ROOT_PATH ${SPECGATE_LIBRARIES})
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${SPECGATE_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} ${SPECGATE_LIBRARIES}/pkgconfig:${usr}/lib/${triplet}/pkgconfig)
set(CMAKE_C_FLAGS_INIT "-isystem ${usr}/include -isystem ${usr}/include/${triplet}")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -L${usr}/lib -L${usr}/lib/${triplet}")
