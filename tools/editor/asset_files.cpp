#include "asset_files.hpp"

#include <algorithm>
#include <fstream>
#include <ranges>

#include <nlohmann/json.hpp>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>

#include "asset_list.hpp"

namespace tactus::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_scene_bytes = std::size_t{256} << 20;

/// Where a model names the files that it needs: all of a small file, and the start of a large one.
std::string head_of(const fs::path& file) {
    std::string head(std::size_t{1} << 20, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(head.data(), static_cast<std::streamsize>(head.size()));
    head.resize(static_cast<std::size_t>(stream.gcount()));
    return head;
}

/// The names of the other files that a glTF or an OBJ model needs.
std::vector<std::string> files_named_in(const fs::path& model) {
    const std::string head = head_of(model);
    std::vector<std::string> names;
    for (std::size_t at = head.find("\"uri\""); at != std::string::npos; at = head.find("\"uri\"", at + 1)) {
        const std::size_t start = head.find('"', at + 5) + 1;
        std::string uri = head.substr(start, std::min<std::size_t>(head.find('"', start) - start, 1024));
        for (std::size_t space = 0; (space = uri.find("%20")) != std::string::npos;) uri.replace(space, 3, " ");
        if (start != 0 && !uri.starts_with("data:")) names.push_back(fs::path(uri).filename().string());
    }
    if (head.contains("mtllib ")) names.push_back(fs::path(model).replace_extension(".mtl").filename().string());
    return names;
}

bool uses_image(const fs::path& model, const std::string& name) {
    const fs::path materials = fs::path(model).replace_extension(".mtl");
    if (model.extension() == ".obj") return head_of(materials).contains(name);
    if (model.extension() == ".fbx") return read_file(model, most_scene_bytes).value_or("").contains(name);
    return std::ranges::contains(files_named_in(model), name);
}

Result<> check_move(const fs::path& root, std::span<const AssetFile> assets, const fs::path& from, const fs::path& to) {
    std::error_code ignored;
    if (!fs::is_regular_file(root / from, ignored)) return fail("{}: there is no such file", from.string());
    if (to.empty() || to.has_root_path() || *to.begin() == "..") return fail("{} is not among the assets", to.string());
    if (fs::exists(fs::symlink_status(root / to, ignored))) return fail("{} exists already", to.string());
    if (from.extension() != to.extension()) return fail("{} must end in {}", to.string(), from.extension().string());
    const auto moved = std::ranges::find(assets, from.generic_string(), &AssetFile::path);
    const Hint::Meaning kind = moved == assets.end() ? Hint::Meaning::none : moved->kind;
    if (kind == Hint::Meaning::model && from.parent_path() != to.parent_path()) {
        if (const std::vector<std::string> needed = files_named_in(root / from); !needed.empty())
            return fail("{} needs {}, so it cannot leave its folder", from.string(), needed.front());
    }
    for (const AssetFile& other : kind == Hint::Meaning::image ? assets : assets.first(0)) {
        if (other.kind == Hint::Meaning::model && uses_image(root / other.path, from.filename().string()))
            return fail("{} is a part of {}, which would lose it", from.string(), other.path);
    }
    return {};
}

}  // namespace

std::string read_asset(const World& world, const std::string& path) {
    return read_file(world.resource<Assets>().root() / path, most_scene_bytes).value_or("");
}

Result<> replace_asset(const World& world, const std::string& path, const std::string& before,
                       const std::string& after) {
    const std::string present = read_asset(world, path);
    if (present == after) return {};
    if (present != before) return fail("{} has changed on disk since, and is left as it is", path);
    const fs::path file = world.resource<Assets>().root() / path;
    if (!after.empty()) return write_file(file, after);
    std::error_code error;
    fs::remove(file, error);
    return error ? fail("{}: {}", path, error.message()) : Result<>{};
}

// The text is not parsed and written again, since this program may not know all of it, and people format theirs.
std::string with_asset_moved(std::string_view scene, const std::string& from, const std::string& to) {
    std::string mended;
    std::string_view key;
    for (std::size_t start = scene.find('"'); start != std::string_view::npos; start = scene.find('"')) {
        std::size_t end = start + 1;
        while (end < scene.size() && scene[end] != '"') end += scene[end] == '\\' ? 2 : 1;
        if (end >= scene.size()) break;
        const std::string_view token = scene.substr(start, end + 1 - start);
        mended += scene.substr(0, start);
        scene.remove_prefix(end + 1);
        const std::size_t next = scene.find_first_not_of(" \t\r\n");
        const bool is_key = next != std::string_view::npos && scene[next] == ':';
        if (is_key) key = token;
        const bool may_be_path = !is_key && token.contains('.') && key != "\"name\"" && key != "\"text\"" &&
                                 key != "\"id\"" && key != "\"parent\"";
        const nlohmann::json value = may_be_path ? nlohmann::json::parse(token, nullptr, false) : nlohmann::json();
        const std::string words = value.is_string() ? value.get<std::string>() : "";
        // A clip of another file is "moves.glb#Walk".
        const std::size_t length =
            tactus::detail::normal_path(words) == from ? words.size() : std::min(words.rfind('#'), words.size());
        if (tactus::detail::normal_path(words.substr(0, length)) == from) {
            mended += nlohmann::json(to + words.substr(length)).dump();
        } else {
            mended += token;
        }
    }
    return mended += scene;
}

Result<> move_asset(const World& world, const std::string& from, const std::string& to) {
    const fs::path root = world.resource<Assets>().root();
    const std::vector<AssetFile> assets = list_assets(world.resource<Assets>());
    if (Result<> possible = check_move(root, assets, from, to); !possible) return possible;
    struct SceneEdit {
        std::string path, before, after;
    };
    std::vector<SceneEdit> edits;
    for (const AssetFile& asset : assets) {
        if (asset.kind != Hint::Meaning::scene) continue;
        Result<std::string> bytes = read_file(root / asset.path, most_scene_bytes);
        if (!bytes) return std::unexpected(bytes.error());
        std::string mended = with_asset_moved(*bytes, from, to);
        if (mended != *bytes) edits.push_back({asset.path, std::move(*bytes), std::move(mended)});
    }
    Result<> result;
    for (const SceneEdit& one : edits) {
        if (result) result = replace_asset(world, one.path, one.before, one.after);
    }
    std::error_code error = result ? make_folders((root / to).parent_path()) : std::error_code();
    if (result && !error) fs::rename(root / from, root / to, error);
    if (error) result = fail("{}: {}", to, error.message());
    for (const SceneEdit& one : edits) {
        if (!result) std::ignore = replace_asset(world, one.path, one.after, one.before);
    }
    return result;
}

}  // namespace tactus::editor
