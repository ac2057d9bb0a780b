#include <tactus/navigation/markings.hpp>
#include <tactus/physics/detail/checks.hpp>

namespace tactus {
namespace {

std::string_view fault_of_cost(float cost) {
    return cost >= 1 && cost <= 1e6F ? "" : "cost must be from 1 to a million";
}

}  // namespace

std::string_view NavArea::fault() const { return physics::sane(size) ? fault_of_cost(cost) : "size must be finite"; }

std::string_view NavLink::fault() const {
    if (move > NavMove::ladder) return "there is no such move";
    return physics::sane(to) ? fault_of_cost(cost) : "its end must be finite";
}

}  // namespace tactus
