#include <algorithm>
#include <charconv>
#include <optional>

#include <tactus/gpu/shaders.hpp>

namespace tactus::gpu {
namespace {

std::string_view take_line(std::string_view& rest) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    const std::string_view line = rest.substr(0, end);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return line;
}

std::string_view trimmed(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

/// The name on an `#include` line, which is empty if it has no quotes around it.
std::optional<std::string_view> included_by(std::string_view line) {
    if (!trimmed(line).starts_with("#include")) return {};
    const std::size_t open = line.find('"'), close = line.find('"', open + 1);
    return close == std::string_view::npos ? "" : line.substr(open + 1, close - open - 1);
}

struct Diagnostic {
    /// It ends in ":LINE:COLUMN".
    std::string_view place;
    std::string cause;
};

/// wgpu has "error: CAUSE" and, further down, the place after a corner of its box drawing, and then notes.
std::optional<Diagnostic> parse_wgpu_diagnostic(std::string_view report) {
    const std::size_t corner = report.find("┌─");
    const std::size_t cause_at = report.rfind("error: ", corner);
    if (corner == std::string_view::npos || cause_at == std::string_view::npos) return {};
    std::string_view rest = report.substr(cause_at + 7);
    std::string cause(trimmed(take_line(rest)));

    rest = report.substr(corner);
    const std::string_view place = take_line(rest);
    while (!rest.empty()) {
        if (const std::string_view note = trimmed(take_line(rest)); note.starts_with("= ")) {
            cause += text("; {}", note.substr(2));
        }
    }
    return Diagnostic{place, cause};
}

/// Chromium's first line ends in ":LINE:COLUMN error: CAUSE".
std::optional<Diagnostic> parse_chromium_diagnostic(std::string_view report) {
    const std::string_view line = take_line(report);
    const std::size_t end = line.find(" error: ");
    if (end == std::string_view::npos || !line.substr(0, end).contains("WGSL: :")) return {};
    return Diagnostic{line.substr(0, end), std::string(line.substr(end + 8))};
}

}  // namespace

std::string ShaderText::locate(std::string_view report) const {
    const auto diagnostic = parse_wgpu_diagnostic(report).or_else([&] { return parse_chromium_diagnostic(report); });
    if (!diagnostic) return text("{}: {}", files.back(), trimmed(report));

    std::string_view place = diagnostic->place;
    const std::string_view column = place.substr(place.rfind(':') + 1);
    place.remove_suffix(column.size() + 1);
    place.remove_prefix(place.rfind(':') + 1);
    std::size_t line = 1;
    std::from_chars(place.data(), place.data() + place.size(), line);
    const Origin origin = lines[std::clamp<std::size_t>(line, 1, lines.size()) - 1];
    return text("{}:{}:{}: {}", files[origin.file], origin.line, column, diagnostic->cause);
}

void Shaders::define(std::string_view name, std::string_view source) {
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    if (const auto known = sources_.find(name); known != sources_.end() && known->second == source) return;
    sources_[std::string(name)] = source;
    ++revision_;
}

std::vector<std::string> Shaders::included_in(std::string_view source) {
    std::vector<std::string> names;
    for (std::string_view rest = source; !rest.empty();) {
        if (const auto other = included_by(take_line(rest)); other && !other->empty()) names.emplace_back(*other);
    }
    return names;
}

Result<ShaderText> Shaders::compose(std::span<const std::string> names) const {
    ShaderText shader;
    for (const std::string& name : names) {
        if (Result<> appended = append(shader, name, ""); !appended) return std::unexpected(appended.error());
    }
    return shader;
}

Result<> Shaders::append(ShaderText& shader, std::string_view name, std::string_view wanted_at) const {
    if (std::ranges::contains(shader.files, name)) return {};
    const auto source = sources_.find(name);
    if (source == sources_.end()) return fail("{}there is no shader called '{}'", wanted_at, name);
    if (source->second.contains('\0')) return fail("{}: not UTF-8 text; was it saved as UTF-16?", name);
    const auto file = static_cast<std::uint32_t>(shader.files.size());
    shader.files.emplace_back(name);

    std::string_view rest = source->second;
    for (std::uint32_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = take_line(rest);
        const std::optional<std::string_view> other = included_by(line);
        if (!other) {
            shader.code.append(line).push_back('\n');
            shader.lines.push_back({file, number});
            continue;
        }
        if (other->empty()) return fail("{}:{}: expected #include \"name\"", name, number);
        Result<> included = append(shader, *other, text("{}:{}: ", name, number));
        if (!included) return included;
    }
    return {};
}

}  // namespace tactus::gpu
