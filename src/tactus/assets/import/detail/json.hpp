#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <tactus/assets/detail/refusal.hpp>

namespace tactus::importer {

/// A place in a JSON document, which may hold nothing. A read that finds the wrong type, or finds nothing and has no
/// fallback, throws a Refusal that names the place.
class Json {
public:
    /// Refuses documents past the limits on nesting and size before it builds anything.
    static std::shared_ptr<const nlohmann::json> parse(std::string_view source);
    explicit Json(const nlohmann::json& root) : root_(&root), value_(&root) {}

    explicit operator bool() const { return value_ != nullptr; }
    /// `key` must outlive the result.
    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    /// An array that is left out is empty.
    std::size_t size() const;
    Json at(std::size_t index) const;
    std::vector<Json> items() const;

    std::string_view string(std::optional<std::string_view> fallback = {}) const;
    bool flag() const;
    float number(std::optional<float> fallback = {}) const;
    /// A whole number that is not negative.
    std::uint32_t whole(std::optional<std::uint32_t> fallback = {}) const;
    std::vector<float> numbers() const;
    /// A glm vector.
    template <class Vector>
    Vector vector(Vector fallback) const {
        if (!value_) return fallback;
        if (size() != static_cast<std::size_t>(Vector::length())) refuse("it must have {} numbers", Vector::length());
        for (int i = 0; i < Vector::length(); ++i) fallback[i] = at(i).number();
        return fallback;
    }
    /// The place of this string among `choices`.
    std::size_t choice(std::initializer_list<std::string_view> choices,
                       std::optional<std::string_view> fallback = {}) const;

    /// This number, which must be a place in `list`.
    std::uint32_t index_in(const Json& list) const;
    /// The item of `list` that this number names.
    Json follow(const Json& list) const { return list.at(index_in(list)); }

    template <class... Arguments>
    [[noreturn]] void refuse(std::format_string<const Arguments&...> format, const Arguments&... arguments) const {
        throw Refusal(place() + ": " + text<Arguments...>(format, arguments...));
    }
    /// Refuses here with the result's error, if it has one.
    template <class T>
    T check(Result<T>&& result) const {
        if (!result) refuse("{}", result.error().message);
        return *std::move(result);
    }

private:
    /// As in `meshes[2].primitives[0].indices`. It searches the document, so that reads need not track it.
    std::string place() const;
    [[noreturn]] void expected(std::string_view what) const;

    const nlohmann::json *root_, *value_;
    /// Where nothing is held: the nearest object that exists, and the key that it lacks.
    const nlohmann::json* holder_ = nullptr;
    std::string_view missing_key_;
};

}  // namespace tactus::importer
