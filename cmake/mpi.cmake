# The option JOSTLE_BUILD_MPI, and what it needs. A top-level build turns it on if that is there.
macro(jostle_find_mpi)
  find_path(JOSTLE_ZOLTAN_HEADERS zoltan.h PATH_SUFFIXES trilinos ${ARGN})
  find_library(JOSTLE_ZOLTAN_LIBRARY NAMES trilinos_zoltan zoltan ${ARGN})
  mark_as_advanced(JOSTLE_ZOLTAN_HEADERS JOSTLE_ZOLTAN_LIBRARY)
  # FindMPI ends the configuration if it meets compiler wrappers without their headers, as on a
  # machine that only runs MPI programs. Zoltan's headers need MPI's, so they are sought first.
  if(JOSTLE_ZOLTAN_HEADERS AND JOSTLE_ZOLTAN_LIBRARY)
    set(MPI_CXX_SKIP_MPICXX ON)  # MPI's own C++ classes are gone from the standard.
    find_package(MPI ${ARGN} COMPONENTS CXX)
  endif()
endmacro()

set(jostle_has_mpi OFF)
if(NOT DEFINED JOSTLE_BUILD_MPI AND jostle_extras AND NOT JOSTLE_BUILD_PYTHON)
  jostle_find_mpi()
  if(MPI_CXX_FOUND)
    set(jostle_has_mpi ON)
  endif()
endif()
option(JOSTLE_BUILD_MPI "Build jostle::mpi, which needs MPI and Zoltan" ${jostle_has_mpi})
if(JOSTLE_BUILD_MPI)
  jostle_find_mpi(REQUIRED)
endif()
