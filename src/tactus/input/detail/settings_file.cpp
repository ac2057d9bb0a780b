#include <algorithm>
#include <cmath>

#include <tactus/core/files.hpp>
#include <tactus/input/detail/settings_file.hpp>

namespace tactus::detail {
namespace {

Result<> parse_settings(const std::string& bytes, int version, nlohmann::json& document) {
    // Writing it back recurses.
    constexpr int most_depth = 64;
    if (bytes.starts_with('\xFF') || bytes.starts_with('\xFE')) return fail("it is UTF-16; save it as UTF-8");
    int deepest = 0;
    document = nlohmann::json::parse(bytes, [&](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
        deepest = std::max(deepest, depth);
        return depth <= most_depth;
    });
    if (deepest > most_depth) return fail("it is nested more than {} deep", most_depth);
    if (!document.contains("version") || !document["version"].is_number()) return fail("it has no version number");
    if (document["version"] != version)
        return fail("it has version {}, and this program reads version {}", document["version"].dump(), version);
    return {};
}

}  // namespace

Result<nlohmann::json> read_settings_file(const std::filesystem::path& file, std::size_t most_bytes, int version,
                                          FunctionRef<Result<>(const nlohmann::json&)> read_fields) try {
    const Result<std::string> bytes = read_file(file, most_bytes);
    if (!bytes) return std::unexpected(bytes.error());
    nlohmann::json document;
    const Result<> read = parse_settings(*bytes, version, document).and_then([&] { return read_fields(document); });
    if (!read) return fail_within(file.string(), read.error().as_damage());
    return Result<nlohmann::json>(std::in_place, std::move(document));
} catch (const nlohmann::json::exception& exception) {
    return fail(Error::Kind::damaged, "{}: {}", file.string(), cause_of(exception));
}

Result<> write_settings_file(const std::filesystem::path& file, const nlohmann::json& document) {
    return write_file(file, document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

Result<std::filesystem::path> set_aside(const std::filesystem::path& file) {
    std::error_code error;
    std::filesystem::path aside;
    for (int number = 1; aside.empty() || std::filesystem::exists(aside, error); ++number)
        aside = text("{}.unread-{}", file.string(), number);
    std::filesystem::rename(file, aside, error);
    if (error) return fail("{}: it is not saved, since it can be neither read nor moved aside", file.string());
    return aside;
}

nlohmann::json fewest_digits(float number) {
    return std::isfinite(number) ? nlohmann::json::parse(text("{}", number)) : nlohmann::json();
}

std::string_view cause_of(const nlohmann::json::exception& exception) {
    const std::string_view message = exception.what();
    return message.substr(message.find("] ") + 2);
}

}  // namespace tactus::detail
