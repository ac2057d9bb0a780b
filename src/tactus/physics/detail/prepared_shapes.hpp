#pragma once

#include <mutex>
#include <unordered_map>

#include <tactus/assets/assets.hpp>
#include <tactus/physics/backend.hpp>
#include <tactus/scene_files/preloaded_entity.hpp>

namespace tactus::physics {

/// The hulls and meshes of preloaded scenes, built in the background. One is used only if its models are still those
/// that it was built from, so the simulation is the same with it as without. Any thread may use it.
class PreparedShapes {
public:
    explicit PreparedShapes(Backend& backend) : backend_(backend) {}

    /// An EntityPreparer. The shape of the entity's Collider can be found for as long as the result is held.
    std::shared_ptr<const void> prepare(const PreloadedEntity& entity);
    /// The shape with its models' points filled in, or null. It waits for those models.
    std::shared_ptr<const Shape> find(const Shape& shape, std::string_view own_model, Services& services);

private:
    struct Prepared {
        Shape source;
        std::string own_model;
        std::vector<std::pair<std::string, std::shared_ptr<const ModelData>>> models;
        std::shared_ptr<const Shape> resolved;
    };

    std::shared_ptr<const Prepared> lookup(const Shape& shape, std::string_view own_model);
    std::shared_ptr<const Prepared> build(const Shape& shape, std::string_view own_model,
                                          const PreloadedEntity::Models& models);

    Backend& backend_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, std::weak_ptr<const Prepared>> by_key_;
    std::size_t purge_at_ = 0;
};

}  // namespace tactus::physics
