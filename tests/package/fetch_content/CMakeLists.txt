cmake_minimum_required(VERSION 3.29)
project(spinner LANGUAGES CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(Tactus GIT_REPOSITORY ${TACTUS_URL} GIT_TAG main)
FetchContent_MakeAvailable(Tactus)

tactus_game(spinner SOURCES hello.cpp ASSETS assets)
add_executable(bystander bystander.cpp)
