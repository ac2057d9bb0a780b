# Tactus as another project uses it. Each script works in a temporary folder, outside the checkout.
if(NOT TARGET archive OR NOT TARGET tactus OR NOT EXISTS ${Tactus_SOURCE_DIR}/.environment
    OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

function(package_test name script)
  add_test(NAME Package.${name} COMMAND ${Tactus_SOURCE_DIR}/dev exec bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${Tactus_BINARY_DIR})
  set_tests_properties(Package.${name} PROPERTIES LABELS package SKIP_RETURN_CODE 77 ${ARGN})
endfunction()

package_test(TheArchiveUnpacksAnywhereAndItsCommandNeedsNoEnvironment unpack FIXTURES_SETUP unpacked)
package_test(RemoveTheUnpackedArchive remove FIXTURES_CLEANUP unpacked)
package_test(TheGovernorAloneNeedsNoOtherLibrary governor FIXTURES_REQUIRED unpacked)
package_test(ACopyOfAGameBuildsItselfAndNotTheOriginal copied_game)
package_test(AGameLinksNoLibraryOfTheEnginesEnvironment own_environment)
package_test(FetchContentFromGitBuildsAGameAndLeaksNothing fetch_content COST 100)
if(TACTUS_PHYSICS AND TACTUS_AUDIO AND TARGET Tactus::Editor)
  package_test(ANewGameRunsAndShips new_game FIXTURES_REQUIRED unpacked)
  package_test(AWatchedGameGoesOnWithNewCodeAndItsOldState watch COST 50)
  package_test(AProcessorWithoutAvx2GetsAMessage old_processor FIXTURES_REQUIRED unpacked)
endif()
