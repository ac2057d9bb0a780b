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
        source_ = std::make_shared<render::ModelSource>(asset.path(), std::string(shader), asset.without_waiting());
}

std::string_view Model::path() const {
    return source_.index() == 0 ? std::string_view(std::get<0>(source_).data()) : std::get<1>(source_)->path;
}

std::string_view Model::shader() const {
    return source_.index() == 0 ? std::string_view() : std::get<1>(source_)->shader;
}

}  // namespace tactus
