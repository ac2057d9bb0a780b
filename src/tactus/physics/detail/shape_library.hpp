#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include <tactus/core/services.hpp>
#include <tactus/physics/detail/prepared_shapes.hpp>
#include <tactus/physics/detail/shape_measures.hpp>

namespace tactus::physics {

/// One checked copy of each shape in use, with its models' points filled in. Any thread may ask.
class ShapeLibrary {
public:
    explicit ShapeLibrary(Services& services)
        : services_(services), prepared_(std::make_shared<PreparedShapes>(services.get<Backend>())) {}

    /// It waits for models to load. Equal shapes of unchanged models give the same pointer, without allocating.
    Result<std::shared_ptr<const Shape>> resolve(const Shape& shape, std::string_view own_model);
    /// Builds the shapes of a preloaded scene, for `resolve` and the backend to find.
    EntityPreparer preparer() const;

private:
    struct Known {
        Shape source;
        std::string own_model;
        std::shared_ptr<const Shape> resolved;
        /// The models that its points came from, and their versions then.
        std::vector<std::pair<Asset<ModelData>, std::uint64_t>> models;
    };

    Services& services_;
    std::shared_ptr<PreparedShapes> prepared_;
    std::mutex mutex_;
    std::unordered_multimap<std::uint64_t, Known> known_;
    std::size_t weight_ = 0, purge_at_ = spare_weight;
};

}  // namespace tactus::physics
