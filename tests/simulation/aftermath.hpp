#pragma once

#include "simulation/clients.hpp"

namespace seckill::simulation {

// Goes on from a finished sale until it is archived and its details are erased. On the way clocks jump, an admin
// mistypes the dates, nodes and disks fail, and buyers repeat their keys.
Aftermath live_through_aftermath(World& world, Clients& clients, const History& history);

}  // namespace seckill::simulation
