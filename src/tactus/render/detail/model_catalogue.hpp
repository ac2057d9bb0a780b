#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/render/detail/model_source.hpp>
#include <tactus/render/detail/shader_hooks.hpp>
#include <tactus/render/shader_files.hpp>

namespace tactus::render {

/// Numbers the distinct Models in the world, and counts their entities.
class ModelCatalogue {
public:
    struct Entry {
        /// Null for a free number.
        std::shared_ptr<const ModelSource> source;
        std::uint32_t entities = 0, idle_frames = 0;
        /// Whether any entity has ever drawn it with an opacity under 1.
        bool translucent = false;
        ShaderHooks hooks;
    };

    ModelCatalogue(Assets& assets, ShaderFiles& shaders, const Log& log)
        : assets_(assets), shaders_(shaders), log_(log) {}

    /// Counts one more entity with this model, which from now on shares its source with its equals. One that
    /// has an `owner` has none.
    ModelId acquire(Model& model, bool animated, Entity owner);
    void release(ModelId id) { entries_[id].entities -= id != 0 ? 1 : 0; }
    void note_translucent(ModelId id) { entries_[id].translucent = true; }
    /// Once a frame.
    void forget_unused(std::uint32_t linger_frames);
    /// Once a frame, before any pipeline is asked for: reads the hooks of shaders that are new or have changed.
    void follow_shaders(gpu::Shaders& shaders);

    std::span<const Entry> entries() const { return entries_; }
    /// It is null, or has no asset, until the model has been through a frame.
    static const ModelSource* source_of(const Model& model) { return model.source(); }

private:
    /// The asset's index, the style, whether it is animated, and the owner.
    using Key = std::tuple<std::uint32_t, std::string_view, bool, Entity>;

    static Key key_of(const ModelSource& source) {
        return {source.asset.index(), source.style, source.animated, source.owner};
    }
    static std::string_view style(const Model& model) {
        return model.source() ? model.source()->style : std::string_view();
    }
    ModelId find_or_add(const Model& model, bool animated, Entity owner);

    Assets& assets_;
    ShaderFiles& shaders_;
    const Log& log_;
    std::vector<Entry> entries_{1};
    std::vector<ModelId> free_;
    /// A key's characters belong to the entry's source.
    std::map<Key, ModelId> ids_;
    ModelId last_found_ = 0;
    std::uint64_t shaders_revision_ = 0;
    bool has_new_shaders_ = false, logged_overflow_ = false;
};

}  // namespace tactus::render
