#pragma once

#include <tactus/frame/schedule.hpp>

namespace tactus::animation {

/// Adds the flow, the agent and the drain that pose animated models for drawing.
void add_posing(Schedule& schedule);
/// Adds the resource Particles, with its flow and its agent.
void add_particles(World& world);

}  // namespace tactus::animation
