#include "layer_names.hpp"

#include <bit>

#include <nlohmann/json.hpp>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>

#include "asset_files.hpp"
#include "transaction.hpp"

namespace tactus::editor {
namespace {

constexpr std::size_t most_bytes = 1 << 20;
constexpr std::array layer_kinds{std::pair("collision", Hint::Meaning::collision_layers),
                                 std::pair("render", Hint::Meaning::render_layers)};

}  // namespace

Result<LayerNames> LayerNames::read(const World& world) try {
    LayerNames names;
    const Result<std::string> bytes = read_file(world.resource<Assets>().root() / file, most_bytes);
    if (!bytes && bytes.error().kind != Error::Kind::missing) return std::unexpected(bytes.error());
    if (!bytes || bytes->empty()) return names;
    if (bytes->starts_with('\xFF') || bytes->starts_with('\xFE'))
        return fail("{}: it is UTF-16; save it as UTF-8", file);
    const auto all = nlohmann::ordered_json::parse(*bytes);
    if (all.at("format") != "tactus layers" || all.at("version") != 1)
        return fail("{}: it is not version 1 of \"tactus layers\"", file);
    for (const auto& [key, kind] : layer_kinds) {
        const auto listed = all.value(key, std::vector<std::string>());
        if (listed.size() > names.of(kind).size())
            return fail("{}: there are only {} {} layers", file, names.of(kind).size(), key);
        std::ranges::copy(listed, names.of(kind).begin());
    }
    return names;
} catch (const nlohmann::json::exception& error) {
    return fail("{}: {}", file, error.what());
}

std::span<std::string> LayerNames::of(Hint::Meaning kind) {
    return kind == Hint::Meaning::render_layers ? std::span<std::string>(render) : collision;
}

std::string LayerNames::summary(Hint::Meaning kind, std::uint32_t bits) {
    const std::span<const std::string> names = of(kind);
    const std::uint32_t every = ~0U >> (32 - names.size());
    const bool most = 2 * static_cast<std::size_t>(std::popcount(bits & every)) > names.size();
    std::string listed;
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        if (((bits >> bit & 1) != 0) != most)
            listed += (listed.empty() ? "" : ", ") + (names[bit].empty() ? text("Layer {}", bit) : names[bit]);
    }
    if (listed.empty()) return most ? "All" : "None";
    return most ? "All but " + listed : listed;
}

Result<> name_layer(Document& document, Hint::Meaning kind, std::size_t bit, const std::string& name) {
    Transaction edit(document);
    return edit.run("Name a layer", false, [&] {
        LayerNames names = or_throw(LayerNames::read(edit.world));
        if (names.of(kind)[bit] == name) return;
        names.of(kind)[bit] = name;
        const std::string before = read_asset(edit.world, LayerNames::file);
        auto all =
            nlohmann::ordered_json::parse(before.empty() ? R"({"format": "tactus layers", "version": 1})" : before);
        for (const auto& [key, listed_kind] : layer_kinds) {
            std::vector<std::string> listed(std::from_range, names.of(listed_kind));
            while (!listed.empty() && listed.back().empty()) listed.pop_back();
            all[key] = listed;
        }
        edit.make({Change::Kind::file, {}, LayerNames::file, before, all.dump(2) + '\n'});
    });
}

}  // namespace tactus::editor
