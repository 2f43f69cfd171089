# Gives one of the project's own targets its warnings, and keeps multiply-adds unfused so that it
# computes the same values on every CPU.
function(jostle_target_defaults target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           -Wno-sign-conversion -ffp-contract=off)
  if(JOSTLE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()
