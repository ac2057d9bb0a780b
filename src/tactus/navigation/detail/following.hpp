#pragma once

#include <tactus/navigation/detail/member.hpp>

namespace tactus::navigation {

/// Moves an agent's progress along its path, and sets its status, its wish, and whether it needs a search. On a link it
/// moves its position too. It touches nothing of any other agent.
void follow_path(Member& member, float seconds);
/// For an agent that has just been given a path to its goal.
void start_path(const Member& member);

}  // namespace tactus::navigation
