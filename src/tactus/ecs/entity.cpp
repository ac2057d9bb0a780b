#include <tactus/core/error.hpp>
#include <tactus/ecs/entity.hpp>

namespace tactus {

std::string to_string(Entity entity) {
    if (!entity) return "the null entity";
    return text("{}entity {}.{}", entity.simulated() ? "simulated " : "", entity.slot(), entity.generation);
}

}  // namespace tactus
