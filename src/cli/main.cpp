#include "cli/commands.hpp"

int main(int argc, char** argv) {
  seckill::Clock clock;
  return seckill::cli::run(argc, argv, clock);
}
