#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include <tactus/assets/import/detail/json.hpp>

namespace tactus::importer {
namespace {

constexpr int deepest_nesting = 128;
constexpr std::size_t most_values = std::size_t{1} << 23;

void check_json_limits(std::string_view source) {
    int depth = 0;
    std::size_t values = 0;
    for (std::size_t i = 0; i < source.size(); ++i) {
        const char c = source[i];
        if (c == '"') {
            for (++i; i < source.size() && source[i] != '"'; ++i) i += source[i] == '\\' ? 1 : 0;
        }
        const bool opens = c == '[' || c == '{';
        if (c == ']' || c == '}') --depth;
        if (opens && ++depth > deepest_nesting) {
            importer::refuse("its JSON is nested deeper than the limit of {}", deepest_nesting);
        }
        if ((opens || c == ',') && ++values > most_values) {
            importer::refuse("its JSON has more than the limit of {} values", most_values);
        }
    }
}

/// Its depth is bounded by `deepest_nesting`.
bool find_place(const nlohmann::json& from, const nlohmann::json* target, std::string& place) {
    if (&from == target) return true;
    if (!from.is_structured()) return false;
    for (auto child = from.begin(); child != from.end(); ++child) {
        if (!find_place(*child, target, place)) continue;
        place.insert(0, from.is_array() ? text("[{}]", child - from.begin()) : "." + child.key());
        return true;
    }
    return false;
}

}  // namespace

std::shared_ptr<const nlohmann::json> Json::parse(std::string_view source) {
    check_json_limits(source);
    try {
        return std::make_shared<const nlohmann::json>(nlohmann::json::parse(source));
    } catch (const nlohmann::json::exception& exception) {
        // The library's message starts with a code, and may end with megabytes of the file.
        std::string_view message = exception.what();
        message.remove_prefix(message.find("] ") + 2);
        importer::refuse("its JSON is broken or truncated: {}",
                         message.substr(0, message.find("; last read")).substr(0, 300));
    }
}

Json Json::operator[](std::string_view key) const {
    if (!value_) return *this;
    if (!value_->is_object()) expected("an object");
    Json member = *this;
    const auto found = value_->find(key);
    member.value_ = found == value_->end() || found->is_null() ? nullptr : &*found;
    member.holder_ = value_;
    member.missing_key_ = key;
    return member;
}

std::size_t Json::size() const {
    if (value_ && !value_->is_array()) expected("an array");
    return value_ ? value_->size() : 0;
}

Json Json::at(std::size_t index) const {
    if (index >= size()) refuse("it has no item {}", index);
    Json item = *this;
    item.value_ = &(*value_)[index];
    return item;
}

std::vector<Json> Json::items() const {
    std::vector<Json> all;
    all.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) all.push_back(at(i));
    return all;
}

std::string_view Json::string(std::optional<std::string_view> fallback) const {
    if (!value_ && fallback) return *fallback;
    if (!value_ || !value_->is_string()) expected("a string");
    return value_->get_ref<const std::string&>();
}

bool Json::flag() const {
    if (value_ && !value_->is_boolean()) expected("true or false");
    return value_ && value_->get<bool>();
}

float Json::number(std::optional<float> fallback) const {
    if (!value_ && fallback) return *fallback;
    if (!value_ || !value_->is_number()) expected("a number");
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value_->get<double>(), -largest, largest));
}

std::uint32_t Json::whole(std::optional<std::uint32_t> fallback) const {
    if (!value_ && fallback) return *fallback;
    const double value = value_ && value_->is_number() ? value_->get<double>() : -1;
    if (value < 0 || value > 0xFFFFFFFF || value != std::floor(value)) expected("a whole number from 0 to 4294967295");
    return static_cast<std::uint32_t>(value);
}

std::vector<float> Json::numbers() const {
    std::vector<float> all(size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(i).number();
    return all;
}

std::size_t Json::choice(std::initializer_list<std::string_view> choices,
                         std::optional<std::string_view> fallback) const {
    const auto found = std::ranges::find(choices, string(fallback));
    if (found != choices.end()) return found - choices.begin();
    std::string names;
    for (const std::string_view name : choices) names += text("{}{}", names.empty() ? "" : ", ", name);
    refuse("{} is not one of {}", quote(string(fallback)), names);
}

std::uint32_t Json::index_in(const Json& list) const {
    const std::uint32_t index = whole();
    if (index >= list.size()) refuse("{} is out of range, since {} has {}", index, list.place(), list.size());
    return index;
}

std::string Json::place() const {
    std::string place = value_ ? "" : text(".{}", missing_key_);
    find_place(*root_, value_ ? value_ : holder_, place);
    return place.empty() ? "the top level" : place.substr(1);
}

void Json::expected(std::string_view what) const {
    if (!value_) refuse("it is missing");
    refuse("it must be {}", what);
}

}  // namespace tactus::importer
