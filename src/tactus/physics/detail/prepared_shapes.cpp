#include <algorithm>

#include <tactus/core/services.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/model_shapes.hpp>
#include <tactus/physics/detail/prepared_shapes.hpp>

namespace tactus::physics {
namespace {

bool is_costly(const Shape& shape) {
    return shape.kind == Shape::Kind::convex || shape.kind == Shape::Kind::mesh ||
           std::ranges::any_of(shape.parts, is_costly);
}

}  // namespace

std::shared_ptr<const void> PreparedShapes::prepare(const PreloadedEntity& entity) {
    const auto* collider = entity.find<Collider>();
    if (!collider || !is_costly(collider->shape)) return nullptr;
    const std::string_view own_model = uses_own_model(collider->shape) ? entity.model : std::string_view();
    const auto is_current = [&](const auto& model) {
        const auto named = entity.models->find(model.first);
        return named != entity.models->end() && named->second == model.second;
    };
    std::shared_ptr<const Prepared> prepared = lookup(collider->shape, own_model);
    if (!prepared || !std::ranges::all_of(prepared->models, is_current))
        prepared = build(collider->shape, own_model, *entity.models);
    if (!prepared) return nullptr;
    const auto* body = entity.find<Body>();
    std::shared_ptr<const void> built = backend_.prepare(prepared->resolved, body && body->motion == Motion::dynamic);
    return std::make_shared<const std::array<std::shared_ptr<const void>, 2>>(
        std::array<std::shared_ptr<const void>, 2>{std::move(prepared), std::move(built)});
}

std::shared_ptr<const Shape> PreparedShapes::find(const Shape& shape, std::string_view own_model, Services& services) {
    const std::shared_ptr<const Prepared> prepared = is_costly(shape) ? lookup(shape, own_model) : nullptr;
    if (!prepared) return nullptr;
    for (const auto& [path, data] : prepared->models) {
        auto& assets = services.get<Assets>();
        if (&assets.wait(assets.model(path)) != data.get()) return nullptr;
    }
    return prepared->resolved;
}

std::shared_ptr<const PreparedShapes::Prepared> PreparedShapes::lookup(const Shape& shape, std::string_view own_model) {
    const std::uint64_t key = shape_key(shape, own_model);
    std::unique_lock lock(mutex_);
    const auto found = by_key_.find(key);
    const std::shared_ptr<const Prepared> prepared = found == by_key_.end() ? nullptr : found->second.lock();
    lock.unlock();
    return prepared && prepared->source == shape && prepared->own_model == own_model ? prepared : nullptr;
}

std::shared_ptr<const PreparedShapes::Prepared> PreparedShapes::build(const Shape& shape, std::string_view own_model,
                                                                      const PreloadedEntity::Models& models) {
    // What is wrong with a shape is reported when its entity is spawned.
    if (!fault_of(shape).empty()) return nullptr;
    const auto prepared = std::make_shared<Prepared>(shape, std::string(own_model));
    const auto resolved = std::make_shared<Shape>(shape);
    const Result<> filled = fill_in_points(*resolved, own_model, [&](std::string_view path) -> const ModelData* {
        const auto named = models.find(path);
        return named == models.end() ? nullptr : prepared->models.emplace_back(*named).second.get();
    });
    if (!filled) return nullptr;
    prepared->resolved = resolved;
    const std::uint64_t key = shape_key(shape, own_model);
    const std::scoped_lock lock(mutex_);
    if (by_key_.size() >= purge_at_) {
        std::erase_if(by_key_, [](const auto& entry) { return entry.second.expired(); });
        purge_at_ = 2 * by_key_.size() + 1;
    }
    by_key_[key] = prepared;
    return prepared;
}

}  // namespace tactus::physics
