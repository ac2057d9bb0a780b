#include <tactus/render/detail/model_catalogue.hpp>
#include <tactus/render/model.hpp>

namespace tactus {

Model::Model(std::string_view path, std::string_view shader) {
    if (path.size() < sizeof(ShortPath) && shader.empty()) {
        path.copy(std::get<ShortPath>(source_).data(), path.size());
    } else {
        source_ = std::make_shared<render::ModelSource>(std::string(path), std::string(shader));
    }
}

Model::Model(const Asset<ModelData>& asset, std::string_view shader) {
    if (asset)
        source_ = std::make_shared<render::ModelSource>(asset.path(), std::string(shader), std::string(),
                                                        asset.without_waiting());
}

Model Model::showing(std::string_view texture) const {
    if (texture == camera_texture()) return *this;
    Model changed;
    changed.source_ =
        std::make_shared<render::ModelSource>(std::string(path()), std::string(shader()), std::string(texture),
                                              source_.index() == 0 ? Asset<ModelData>() : std::get<1>(source_)->asset);
    return changed;
}

std::string_view Model::camera_texture() const {
    return source_.index() == 0 ? std::string_view() : std::get<1>(source_)->camera_texture;
}

std::string_view Model::path() const {
    return source_.index() == 0 ? std::string_view(std::get<0>(source_).data()) : std::get<1>(source_)->path;
}

std::string_view Model::shader() const {
    return source_.index() == 0 ? std::string_view() : std::get<1>(source_)->shader;
}

}  // namespace tactus
