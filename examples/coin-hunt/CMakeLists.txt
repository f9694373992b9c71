cmake_minimum_required(VERSION 3.22)
project(coin_hunt LANGUAGES CXX)

find_package(waydown REQUIRED OPTIONAL_COMPONENTS testing)

add_executable(coin_hunt main.cpp)
target_link_libraries(coin_hunt PRIVATE waydown::bus)

find_package(GTest)
if(GTest_FOUND AND TARGET waydown::testing)
  add_executable(coin_hunt_test game_test.cpp)
  target_link_libraries(coin_hunt_test PRIVATE waydown::testing GTest::gtest_main)
endif()
