# Runs PROGRAM under MPIRUN on 1, 2 and 3 ranks, and fails unless the accumulator prints the same bits each time.

# Open MPI's settings, which other implementations ignore. The test may run as root and on fewer than three cores.
set(ENV{OMPI_ALLOW_RUN_AS_ROOT} 1)
set(ENV{OMPI_ALLOW_RUN_AS_ROOT_CONFIRM} 1)
set(ENV{OMPI_MCA_rmaps_base_oversubscribe} 1)
set(ENV{PRTE_MCA_rmaps_default_mapping_policy} :oversubscribe)
# It stays on this host and needs no ssh: ranks reach each other through shared memory, and mpirun over loopback.
set(ENV{OMPI_MCA_pml} ob1)
set(ENV{OMPI_MCA_btl} self,vader)
set(ENV{OMPI_MCA_btl_vader_single_copy_mechanism} none)
set(ENV{OMPI_MCA_oob_tcp_if_include} lo)
set(ENV{OMPI_MCA_plm_rsh_agent} false)
# Otherwise hwloc looks for GPUs by connecting to X displays.
set(ENV{HWLOC_COMPONENTS} -gl,-opencl)

foreach(ranks 1 2 3)
  execute_process(COMMAND ${MPIRUN} -n ${ranks} ${PROGRAM} OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE TIMEOUT 120
                  COMMAND_ERROR_IS_FATAL ANY)
  if(NOT output MATCHES "ranks: +${ranks}\naccumulator: (-0x[0-9a-f.]+p[+0-9]+) ")
    message(FATAL_ERROR "Expected a negative log-likelihood from ${ranks} ranks.")
  endif()
  if(ranks EQUAL 1)
    set(serial ${CMAKE_MATCH_1})
  elseif(NOT CMAKE_MATCH_1 STREQUAL serial)
    message(FATAL_ERROR "${ranks} ranks gave ${CMAKE_MATCH_1}, and one gave ${serial}.")
  endif()
endforeach()
