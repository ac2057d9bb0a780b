#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include <tactus/scene_files/json/json.hpp>

namespace tactus::scene_file {
namespace {

std::string_view kind_name(Json::Kind kind) {
    constexpr std::array<std::string_view, 6> names{"null",     "true or false", "a number",
                                                    "a string", "a list",        "an object"};
    return names[static_cast<std::size_t>(kind)];
}

/// A whole number and a power of ten that a double holds exactly give the nearest double in one operation. That
/// covers nearly every number that a scene has.
std::optional<double> exact_quotient(std::string_view source) {
    constexpr std::array<double, 15> powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (source.size() > powers.size()) return std::nullopt;
    std::int64_t whole = 0;
    std::size_t decimals = 0;
    for (std::size_t at = 0; at < source.size(); ++at) {
        if (source[at] > '9') return std::nullopt;
        source[at] == '.' ? void(decimals = source.size() - at - 1) : void(whole = whole * 10 + (source[at] - '0'));
    }
    return static_cast<double>(whole) / powers[decimals];
}

/// The browser's library has no from_chars for reals, and strtod takes its decimal point from the locale. So the
/// number is spelled without one: 12.5 as 125e-1.
std::string without_point(std::string_view source) {
    std::string digits;
    long long exponent = 0;
    bool in_fraction = false;
    for (; !source.empty() && (source[0] | 0x20) != 'e'; source.remove_prefix(1)) {
        if (source[0] != '.') digits += source[0];
        exponent -= in_fraction;
        in_fraction = in_fraction || source[0] == '.';
    }
    if (!source.empty()) {
        source.remove_prefix(source[1] == '+' ? 2 : 1);
        int written = source.starts_with('-') ? -1'000'000'000 : 1'000'000'000;  // it stays if it is out of range
        std::from_chars(source.data(), source.data() + source.size(), written);
        exponent += written;
    }
    return digits + 'e' + std::to_string(exponent);
}

}  // namespace

Json Document::root() const { return {this, nodes_.data()}; }

std::string Document::place(std::size_t at) const {
    std::size_t line = 1, column = 1;
    for (std::size_t i = 0; i < std::min(at, source_.size()); ++i) {
        if (source_[i] == '\n' || (source_[i] == '\r' && source_[i + 1] != '\n')) {
            ++line;
            column = 1;
        } else if ((source_[i] & 0xC0) != 0x80) {
            ++column;
        }
    }
    return tactus::text("{}:{}:{}", name_, line, column);
}

std::string_view Json::as_id() const {
    const std::string_view all = text();
    const std::size_t last = is(Kind::number) ? all.find_last_not_of('0') : all.npos;
    return last != all.npos && all[last] == '.' ? all.substr(0, last) : all;
}

Json Json::find(std::string_view key) const {
    for (const auto* own = node_ + 1; own != node_->next(); own = own[1].next()) {
        if (Json(document_, own).text() == key) return {document_, own + 1};
    }
    return {};
}

template <class Real>
std::optional<Real> Json::real() const {
    if (!is(Kind::number)) return std::nullopt;
    const bool negative = text().starts_with('-');
    const std::string_view source = text().substr(negative);
    Real value = 0;
    const std::optional<double> quotient = exact_quotient(source);
    // Rounding twice goes wrong only for a double that lies half way between two floats.
    if (quotient && (std::bit_cast<std::uint64_t>(*quotient) & 0x1FFF'FFFF) != 0x1000'0000) {
        value = static_cast<Real>(*quotient);
    } else {
        const std::string digits = without_point(source);
        value = static_cast<Real>(sizeof(Real) == sizeof(float) ? std::strtof(digits.c_str(), nullptr)
                                                                : std::strtod(digits.c_str(), nullptr));
    }
    if (std::isinf(value)) return std::nullopt;
    return negative ? -value : value;
}
template std::optional<float> Json::real() const;
template std::optional<double> Json::real() const;

std::string Json::summary() const {
    if (node_->kind >= Kind::array || text().size() > 80) return std::string(kind_name(node_->kind));
    return is(Kind::string) ? in_quotes(text()) : std::string(text());
}

void Json::refuse(std::string_view cause) const {
    const Error damage{std::string(cause), Error::Kind::damaged};
    throw Refusal{document_->name().empty() ? damage : damage.within(place())};
}

Json Json::require(Kind kind, std::string_view what) const {
    if (!is(kind)) refuse(tactus::text("{} must be {}, not {}", what, kind_name(kind), summary()));
    return *this;
}

}  // namespace tactus::scene_file
