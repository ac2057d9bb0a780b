#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/shader_files.hpp>

namespace tactus::render {

/// 0 draws nothing.
using ModelId = std::uint16_t;

struct ModelSource {
    std::string path, shader, camera_texture;
    Asset<ModelData> asset;
    /// A hint: a Model may have come from another engine, or have outlived its entry.
    ModelId id = 0;
    /// Animated entities are drawn apart from others of the same model, which so pay nothing for them.
    bool animated = false;
};

/// Numbers the distinct Models in the world, and counts their entities.
class ModelCatalogue {
public:
    struct Entry {
        /// Null for a free number.
        std::shared_ptr<const ModelSource> source;
        std::uint32_t entities = 0, idle_frames = 0;
        /// Whether any entity has ever drawn it with an opacity under 1.
        bool translucent = false;
    };

    ModelCatalogue(Assets& assets, ShaderFiles& shaders, const Log& log)
        : assets_(assets), shaders_(shaders), log_(log) {}

    /// Counts one more entity with this model, which from now on shares its source with its equals.
    ModelId acquire(Model& model, bool animated);
    void release(ModelId id) { entries_[id].entities -= id != 0 ? 1 : 0; }
    void note_translucent(ModelId id) { entries_[id].translucent = true; }
    /// Once a frame.
    void forget_unused(std::uint32_t linger_frames);

    std::span<const Entry> entries() const { return entries_; }
    /// Null until the model has been through a frame and has loaded.
    static const ModelData* data_of(const Model& model);

private:
    /// The asset's index, the shader, the camera's texture and whether it is animated.
    using Key = std::tuple<std::uint32_t, std::string_view, std::string_view, bool>;

    static Key key_of(const ModelSource& source) {
        return {source.asset.index(), source.shader, source.camera_texture, source.animated};
    }
    ModelId find_or_add(const Model& model, bool animated);

    Assets& assets_;
    ShaderFiles& shaders_;
    const Log& log_;
    std::vector<Entry> entries_{1};
    std::vector<ModelId> free_;
    /// A key's characters belong to the entry's source.
    std::map<Key, ModelId> ids_;
    ModelId last_found_ = 0;
    bool complained_ = false;
};

}  // namespace tactus::render
