
#include <tactus/ecs/detail/storage_image.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

struct Snapshot::Contents {
    std::weak_ptr<const void> world;
    detail::StorageImage storage;
    /// By their places in the world's lists, which only grow. A resource that was absent has an empty one.
    std::vector<Restorer> resources, event_streams, parts;
};

Snapshot::Snapshot(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Result<Snapshot> Snapshot::take(World& world) {
    if (world.in_tick_ || world.locks_ != 0) misuse("a snapshot cannot be taken in a tick, a query or a hook");
    Result<detail::StorageImage> storage = detail::StorageImage::of(world.storage_);
    if (!storage) return std::unexpected(storage.error());
    if (!world.identity_) world.identity_ = std::make_shared<char>();
    auto contents = std::make_unique<Contents>(world.identity_, std::move(*storage));
    for (const World::CopiedResource& resource : world.copied_resources_) {
        contents->resources.push_back(resource.save(world.resources_));
    }
    for (detail::EventStream* stream : world.event_streams_) contents->event_streams.push_back(stream->save());
    for (const auto& part : world.snapshot_parts_) contents->parts.push_back(part());
    return Snapshot(std::move(contents));
}

void Snapshot::restore(World& world) const {
    if (!contents_) misuse("this snapshot has been moved from");
    if (world.in_tick_ || world.locks_ != 0) misuse("a snapshot cannot be restored in a tick, a query or a hook");
    if (!world.identity_ || contents_->world.lock() != world.identity_) {
        misuse("a snapshot can be restored only into the world that it was taken from");
    }
    // They belong to what is being undone.
    world.frame_commands_.apply(world);
    contents_->storage.restore(world.storage_);
    world.bundles_.clear();
    world.forget_effects();

    const auto restored = [](const std::vector<Restorer>& list, std::size_t place) {
        const bool saved = place < list.size() && list[place];
        if (saved) list[place]();
        return saved;
    };
    for (std::size_t place = 0; place < world.copied_resources_.size(); ++place) {
        if (!restored(contents_->resources, place)) world.resources_.hide(world.copied_resources_[place].type);
    }
    for (std::size_t place = 0; place < world.event_streams_.size(); ++place) {
        if (!restored(contents_->event_streams, place)) world.event_streams_[place]->forget_unread();
    }
    for (const Restorer& restore : contents_->parts) restore();
}

}  // namespace tactus
