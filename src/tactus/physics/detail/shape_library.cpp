#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/physics/detail/checks.hpp>
#include <tactus/physics/detail/model_shapes.hpp>
#include <tactus/physics/detail/shape_library.hpp>

namespace tactus::physics {

Result<std::shared_ptr<const Shape>> ShapeLibrary::resolve(const Shape& shape, std::string_view own_model) {
    if (!uses_own_model(shape)) own_model = {};
    const std::uint64_t key = shape_key(shape, own_model);

    const std::scoped_lock lock(mutex_);
    const auto [first, last] = known_.equal_range(key);
    const auto found = std::find_if(first, last, [&](const auto& entry) {
        return entry.second.source == shape && entry.second.own_model == own_model;
    });
    if (found != last) {
        const auto is_current = [](const auto& model) { return model.first.version() == model.second; };
        if (std::ranges::all_of(found->second.models, is_current)) return found->second.resolved;
        known_.erase(found);
    }
    if (const std::string_view fault = fault_of(shape); !fault.empty()) return fail("{}", fault);
    std::shared_ptr<const Shape> resolved = prepared_->find(shape, own_model, services_);
    if (!resolved) {
        const auto made = std::make_shared<Shape>(shape);
        Result<> filled = fill_in_points(*made, own_model, [&](std::string_view path) {
            auto& assets = services_.get<Assets>();
            return &assets.wait(assets.model(path));
        });
        if (!filled) return std::unexpected(std::move(filled.error()));
        resolved = made;
    }
    if (weight_ >= purge_at_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.resolved.use_count() == 1; });
        weight_ = 0;
        for (const auto& [hash, known] : known_) weight_ += weight_of(*known.resolved);
        purge_at_ = 2 * weight_ + spare_weight;
    }
    weight_ += weight_of(*resolved);
    Known& known = known_.emplace(key, Known{shape, std::string(own_model), resolved})->second;
    each_model(shape, own_model, [&](std::string_view path) {
        const Asset<ModelData> model = services_.get<Assets>().model(path);
        known.models.emplace_back(model, model.version());
    });
    return resolved;
}

EntityPreparer ShapeLibrary::preparer() const {
    return [prepared = prepared_](const PreloadedEntity& entity) { return prepared->prepare(entity); };
}

}  // namespace tactus::physics
