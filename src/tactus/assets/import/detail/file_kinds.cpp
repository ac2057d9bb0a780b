#include <algorithm>
#include <cctype>

#include <tactus/assets/import/detail/file_kinds.hpp>
#include <tactus/assets/import/detail/ktx2.hpp>

namespace tactus::importer {

Pack::Kind kind_of(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
    using enum Pack::Kind;
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (extension == ".bytes") return file;

    const std::string_view content = as_text(bytes);
    const auto starts = [&](std::initializer_list<std::string_view> any) {
        return std::ranges::any_of(any, [&](std::string_view signature) { return content.starts_with(signature); });
    };
    const std::string_view form = content.starts_with("RIFF") && content.size() >= 12 ? content.substr(8, 4) : "";
    // An Ogg file may be a video instead. Its first packet names its codec.
    const std::string_view codec = content.starts_with("OggS") && content.size() > 28 ? content.substr(28) : "";
    if (starts({{"glTF\2\0\0\0", 8}, "Kaydara FBX Binary"})) return model;
    if (form == "WEBP" || starts({"\x89PNG", "\xFF\xD8\xFF", ktx2_signature, "#?RADIANCE", "#?RGBE", "v/1\1"}))
        return image;
    if (form == "WAVE" || starts({"RF64", "fLaC", "ID3\2", "ID3\3", "ID3\4"}) || codec.starts_with("\1vorbis") ||
        codec.starts_with("OpusHead"))
        return sound;

    const auto is = [&](std::initializer_list<std::string_view> any) { return std::ranges::contains(any, extension); };
    if (is({".gltf", ".glb", ".fbx", ".obj", ".3ds", ".3mf",  ".abc",  ".blend", ".c4d", ".dae", ".ma",
            ".max",  ".mb",  ".ply", ".stl", ".usd", ".usda", ".usdc", ".usdz",  ".vox", ".x3d"}))
        return model;
    if (is({".png", ".jpg",  ".jpeg", ".webp", ".ktx2", ".hdr", ".exr", ".astc", ".avif", ".basis", ".bmp",  ".dds",
            ".gif", ".heic", ".jxl",  ".kra",  ".ktx",  ".psd", ".qoi", ".svg",  ".tga",  ".tif",   ".tiff", ".xcf"}))
        return image;
    if (is({".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", ".aac", ".aif", ".aifc", ".aiff", ".caf", ".m4a", ".mid",
            ".midi", ".wma", ".xm"}))
        return sound;
    return file;
}

}  // namespace tactus::importer
