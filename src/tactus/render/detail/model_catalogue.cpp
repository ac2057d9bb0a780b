#include <limits>
#include <ranges>

#include <tactus/render/detail/model_catalogue.hpp>

namespace tactus::render {

ModelId ModelCatalogue::acquire(Model& model, bool animated, Entity owner) {
    const auto differs = [&](const ModelSource& other) { return other.animated != animated || other.owner != owner; };
    const auto* source = std::get_if<1>(&model.source_);
    ModelId id = source ? (*source)->id : ModelId{0};
    if (id == 0 || id >= entries_.size() || entries_[id].source != *source || differs(**source)) {
        if (model.path().empty()) return 0;
        // A scene that opens brings long runs of one model.
        const ModelSource* last = entries_[last_found_].source.get();
        if (!last || last->files.path != model.path() || last->style != style(model) || differs(*last))
            last_found_ = find_or_add(model, animated, owner);
        id = last_found_;
        if (id == 0) return 0;
        model.source_ = entries_[id].source;
    }
    ++entries_[id].entities;
    return id;
}

ModelId ModelCatalogue::find_or_add(const Model& model, bool animated, Entity owner) {
    const std::string_view path = model.path();
    Asset<ModelData> asset = assets_.model(path).without_waiting();
    if (const auto known = ids_.find({asset.index(), style(model), animated, owner}); known != ids_.end())
        return known->second;
    if (free_.empty()) {
        if (entries_.size() > std::numeric_limits<ModelId>::max()) {
            if (!logged_overflow_) {
                logged_overflow_ = true;
                log_.error("{} is not drawn: there are 65,535 other models", path);
            }
            return 0;
        }
        free_.push_back(static_cast<ModelId>(entries_.size()));
        entries_.emplace_back();
    }
    const ModelId id = free_.back();
    free_.pop_back();
    if (!model.shader().empty()) {
        shaders_.request(model.shader());
        has_new_shaders_ = true;
    }
    const auto source = std::make_shared<ModelSource>(Model::Files(model), std::move(asset));
    source->id = id;
    source->animated = animated;
    source->owner = owner;
    for (const auto& [image, linear] : source->files.textures | std::views::take(Model::most_textures)) {
        const ColourSpace space = linear ? ColourSpace::linear : ColourSpace::srgb;
        source->textures.push_back(image.empty() ? Asset<ImageData>() : assets_.image(image, space).without_waiting());
    }
    entries_[id] = {source};
    ids_[key_of(*source)] = id;
    return id;
}

void ModelCatalogue::forget_unused(std::uint32_t linger_frames) {
    for (Entry& entry : entries_) {
        entry.idle_frames = entry.source && entry.entities == 0 ? entry.idle_frames + 1 : 0;
        if (entry.idle_frames <= linger_frames) continue;
        ids_.erase(key_of(*entry.source));
        free_.push_back(entry.source->id);
        entry = {};
    }
}

void ModelCatalogue::follow_shaders(gpu::Shaders& shaders) {
    if (!has_new_shaders_ && shaders.revision() == shaders_revision_) return;
    std::map<std::string_view, ShaderHooks> known;
    for (Entry& entry : entries_) {
        if (!entry.source || entry.source->files.shader.empty()) continue;
        const auto [hooks, is_new] = known.try_emplace(entry.source->files.shader);
        if (is_new) hooks->second = define_defaults(shaders, entry.source->files.shader);
        entry.hooks = hooks->second;
    }
    has_new_shaders_ = false;
    shaders_revision_ = shaders.revision();
}

}  // namespace tactus::render
