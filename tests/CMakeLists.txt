add_executable(seckill-movable-clock support/movable_clock_main.cpp)
target_link_libraries(seckill-movable-clock PRIVATE seckill_cli)

find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(seckill-unit-tests ${unit_sources})
target_include_directories(seckill-unit-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(seckill-unit-tests PRIVATE seckill_api GTest::gtest_main)
gtest_discover_tests(seckill-unit-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
