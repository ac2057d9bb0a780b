#include <algorithm>

#include <tactus/ecs/detail/first_failure.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

Commands::~Commands() {
    for (const Command& command : commands_) command.call(command.stored, nullptr);
}

void Commands::despawn(Entity entity) {
    run([entity](World& world) { world.despawn(entity); });
}

void* Commands::push(Call call, std::size_t size, std::size_t alignment) {
    for (;; ++block_, block_used_ = 0) {
        if (block_ == blocks_.size()) {
            blocks_.emplace_back(std::max(size + alignment, std::size_t{256} << std::min<std::size_t>(block_, 10)));
        }
        std::vector<std::byte>& block = blocks_[block_];
        void* place = block.data() + block_used_;
        std::size_t room = block.size() - block_used_;
        if (!std::align(alignment, size, place, room)) continue;
        block_used_ = block.size() - room + size;
        commands_.push_back({call, place});
        return place;
    }
}

void Commands::apply(World& world) {
    // A command that causes more commands is followed by them, rather than containing them: no recursion.
    if (applying_) return;
    applying_ = true;
    detail::FirstFailure failure;
    for (std::size_t next = 0; next < commands_.size();) {
        const Command command = commands_[next++];
        failure.attempt([&] { command.call(command.stored, &world); });
    }
    commands_.clear();
    block_ = block_used_ = branches_used_ = 0;
    applying_ = false;
    failure.rethrow();
}

std::span<const std::unique_ptr<Commands>> Commands::fork(std::size_t count) {
    const std::size_t first = branches_used_;
    branches_used_ += count;
    while (branches_.size() < branches_used_) branches_.push_back(std::make_unique<Commands>());
    for (std::size_t i = first; i < branches_used_; ++i) {
        run([branch = branches_[i].get()](World& world) { branch->apply(world); });
    }
    return std::span(branches_).subspan(first, count);
}

}  // namespace tactus
