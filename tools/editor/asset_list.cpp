#include "asset_list.hpp"

#include <tactus/assets/shapes.hpp>

namespace tactus::editor {
namespace {

Hint::Meaning meaning_of(const Assets::File& file) {
    using enum Hint::Meaning;
    if (file.kind == Assets::File::Kind::model) return model;
    if (file.kind == Assets::File::Kind::image) return image;
    if (file.kind == Assets::File::Kind::sound) return sound;
    if (file.path.ends_with(".scene")) return scene;
    return file.path.ends_with(".wgsl") ? shader : none;
}

}  // namespace

std::vector<AssetFile> list_assets(const Assets& assets) {
    std::vector<AssetFile> files;
    for (const Assets::File& file : assets.files()) {
        if (meaning_of(file) != Hint::Meaning::none) files.push_back({file.path, meaning_of(file)});
    }
    using namespace shapes;
    for (const char* shape : {cube, sphere, plane, cylinder, capsule, cone, torus})
        files.push_back({shape, Hint::Meaning::model});
    return files;
}

}  // namespace tactus::editor
