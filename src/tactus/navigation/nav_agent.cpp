#include <tactus/navigation/nav_agent.hpp>

namespace tactus {

void NavAgent::go_to(Vec3 point) {
    const bool is_new = target || goal != point;
    if (is_new && status != Status::walking && status != Status::on_link) status = Status::waiting;
    goal = point;
    target = {};
}

void NavAgent::follow(Entity entity) {
    if (target != entity && status != Status::walking && status != Status::on_link) status = Status::waiting;
    goal.reset();
    target = entity;
}

void NavAgent::stop() {
    if (status != Status::on_link) status = Status::idle;
    goal.reset();
    target = {};
}

}  // namespace tactus
