#include "asset_list.hpp"

#include <algorithm>
#include <cctype>

#include <tactus/assets/shapes.hpp>

namespace tactus::editor {
namespace {

Hint::Meaning kind_of_file(std::string extension) {
    using enum Hint::Meaning;
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const auto is = [&](auto... known) { return ((extension == known) || ...); };
    if (is(".glb", ".gltf", ".fbx", ".obj")) return model;
    if (is(".png", ".jpg", ".jpeg", ".webp", ".ktx2", ".hdr", ".exr")) return image;
    if (is(".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3")) return sound;
    return is(".scene") ? scene : is(".wgsl") ? shader : none;
}

}  // namespace

std::vector<AssetFile> list_assets(const std::filesystem::path& root) {
    namespace fs = std::filesystem;
    std::vector<AssetFile> files;
    std::error_code error, ignored;
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; !error && entry != fs::end(entry) && seen < 50'000; entry.increment(error), ++seen) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
            continue;
        }
        const Hint::Meaning kind = kind_of_file(entry->path().extension().string());
        if (kind != Hint::Meaning::none && entry->is_regular_file(ignored))
            files.push_back({entry->path().lexically_relative(root).generic_string(), kind});
    }
    std::ranges::sort(files, {}, &AssetFile::path);
    using namespace shapes;
    for (const char* shape : {cube, sphere, plane, cylinder, capsule, cone, torus})
        files.push_back({shape, Hint::Meaning::model});
    return files;
}

}  // namespace tactus::editor
