add_executable(seckill-movable-clock support/movable_clock_main.cpp)
target_link_libraries(seckill-movable-clock PRIVATE seckill_cli)
