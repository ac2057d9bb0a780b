#include <limits>

#include <tactus/render/detail/model_catalogue.hpp>

namespace tactus::render {

ModelId ModelCatalogue::acquire(Model& model, bool animated) {
    const auto* source = std::get_if<1>(&model.source_);
    ModelId id = source ? (*source)->id : ModelId{0};
    if (id == 0 || id >= entries_.size() || entries_[id].source != *source || (*source)->animated != animated) {
        if (model.path().empty()) return 0;
        // A scene that opens brings long runs of one model.
        const ModelSource* last = entries_[last_found_].source.get();
        if (!last || last->path != model.path() || last->shader != model.shader() ||
            last->camera_texture != model.camera_texture() || last->animated != animated)
            last_found_ = find_or_add(model, animated);
        id = last_found_;
        if (id == 0) return 0;
        model.source_ = entries_[id].source;
    }
    ++entries_[id].entities;
    return id;
}

ModelId ModelCatalogue::find_or_add(const Model& model, bool animated) {
    const std::string_view path = model.path(), shader = model.shader(), texture = model.camera_texture();
    Asset<ModelData> asset = assets_.model(path).without_waiting();
    if (const auto known = ids_.find({asset.index(), shader, texture, animated}); known != ids_.end())
        return known->second;
    if (free_.empty()) {
        if (entries_.size() > std::numeric_limits<ModelId>::max()) {
            if (!std::exchange(complained_, true)) log_.error("{} is not drawn: there are 65,535 other models", path);
            return 0;
        }
        free_.push_back(static_cast<ModelId>(entries_.size()));
        entries_.emplace_back();
    }
    const ModelId id = free_.back();
    free_.pop_back();
    if (!shader.empty()) shaders_.request(shader);
    const auto source = std::make_shared<ModelSource>(std::string(path), std::string(shader), std::string(texture),
                                                      std::move(asset), id, animated);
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

const ModelData* ModelCatalogue::data_of(const Model& model) {
    const auto* source = std::get_if<1>(&model.source_);
    return source ? (*source)->asset.get() : nullptr;
}

}  // namespace tactus::render
