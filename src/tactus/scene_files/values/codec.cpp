#include <algorithm>
#include <charconv>

#include <tactus/scene_files/values/codec.hpp>

namespace tactus::scene_file {
namespace {

std::string kept_key(std::string_view where, std::string_view key = {}) {
    return std::string(where).append(1, '\0').append(key);
}

std::string_view plain_name(const Description& type) {
    using enum Description::Kind;
    if (!type.name.empty()) return type.name;
    switch (type.kind) {
        case boolean: return "bool";
        case signed_integer: return "int";
        case unsigned_integer: return "unsigned";
        case real: return "real";
        case string: return "string";
        case entity: return "entity";
        default: return {};
    }
}

}  // namespace

void Kept::set(std::string_view where, std::string_view key, std::string json) {
    values_[kept_key(where, key)] = std::move(json);
}

std::string_view Kept::get(std::string_view where, std::string_view key) const {
    const auto found = empty() ? values_.end() : values_.find(kept_key(where, key));
    return found == values_.end() ? std::string_view() : found->second;
}

void Kept::erase(std::string_view where, std::string_view key) { values_.erase(kept_key(where, key)); }

void Kept::each(std::string_view where, FunctionRef<void(std::string_view, std::string_view)> visit) const {
    if (empty()) return;
    const std::string start = kept_key(where);
    for (auto one = values_.lower_bound(start); one != values_.end() && one->first.starts_with(start); ++one)
        visit(std::string_view(one->first).substr(start.size()), one->second);
}

void Kept::each(FunctionRef<void(std::string_view, std::string_view, std::string_view)> visit) const {
    for (const auto& [place, json] : values_) {
        const std::string_view both = place;
        const std::size_t null = both.find('\0');
        visit(both.substr(0, null), both.substr(null + 1), json);
    }
}

bool Kept::any(std::string_view where) const {
    const auto first = values_.lower_bound(where);
    return first != values_.end() && first->first.starts_with(where);
}

void Kept::clear(std::string_view where) {
    for (auto one = values_.lower_bound(where); one != values_.end() && one->first.starts_with(where);)
        one = values_.erase(one);
}

Kept Kept::without(const Kept& other) const {
    Kept rest;
    for (const auto& [key, json] : values_) {
        const auto twin = other.values_.find(key);
        if (twin == other.values_.end() || twin->second != json) rest.values_.emplace(key, json);
    }
    return rest;
}

std::string Trail::where() const {
    std::string all;
    for (const Step& step : steps) (step.name.empty() ? all += std::to_string(step.index) : all += step.name) += '/';
    return all;
}

std::string Trail::spelled() const {
    std::string all;
    for (const Step& step : steps)
        all += step.name.empty() ? text("[{}]", step.index) : text("{}{}", all.empty() ? "" : ".", step.name);
    return all;
}

std::string alternative_name(const Description& variant, std::size_t number) {
    const auto name_of = [](Description::Getter type) { return plain_name(type()); };
    const std::string_view name = name_of(variant.alternatives[number]);
    const bool alone = !name.empty() && std::ranges::count(variant.alternatives, name, name_of) == 1;
    return alone ? std::string(name) : std::to_string(number);
}

std::uint64_t id_number(std::string_view id) {
    // Any program's JSON holds 15 digits exactly.
    if (id.empty() || id.size() > 15 || id[0] == '0') return 0;
    std::uint64_t number = 0;
    return std::from_chars(id.data(), id.data() + id.size(), number).ptr == id.data() + id.size() ? number : 0;
}

void append_id(std::string& out, std::string_view id) {
    if (id != "0" && id_number(id) == 0) return append_string(out, id);
    out += id;
}

std::string_view from_root(std::string_view path, std::string_view asset_root) {
    return path.starts_with(asset_root) ? path.substr(asset_root.size()) : path;
}

}  // namespace tactus::scene_file
