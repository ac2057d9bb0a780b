#include <algorithm>

#include <tactus/scene_files/json/json.hpp>

namespace tactus::scene_file {
namespace {

constexpr std::size_t widest_line = 120;

void append_json(std::string& out, Json value) {
    if (value.is(Json::Kind::string)) return append_string(out, value.text());
    if (value.is(Json::Kind::array)) {
        out += '[';
        value.each_item([&](Json item) {
            if (out.back() != '[') out += ", ";
            append_json(out, item);
        });
        out += ']';
    } else if (value.is(Json::Kind::object)) {
        out += '{';
        value.each_member([&](Json key, Json member) {
            append_key(out, key.text());
            append_json(out, member);
        });
        out += '}';
    } else {
        out += value.text();
    }
}

/// Of the key or the value that one-line text starts with.
std::size_t item_length(std::string_view line) {
    int depth = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (c == '"') {
            for (++at; line[at] != '"'; ++at) at += line[at] == '\\';
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (c == '}' || c == ']') {
            --depth;
        } else if (depth == 0 && (c == ',' || c == ':')) {
            return at;
        }
    }
    return line.size();
}

}  // namespace

void append_string(std::string& out, std::string_view value) {
    constexpr std::string_view special = "\"\\\n\r\t", letters = "\"\\nrt";
    out += '"';
    const auto plain = [](char c) { return static_cast<signed char>(c) >= 0x20 && c != '"' && c != '\\'; };
    while (!value.empty()) {
        const auto c = static_cast<unsigned char>(value[0]);
        const std::size_t length =
            c >= 0x80 ? utf8_length(value) : std::ranges::find_if_not(value, plain) - value.begin();
        if (length != 0) {
            out.append(value.substr(0, length));
        } else if (special.contains(value[0])) {
            out += {'\\', letters[special.find(value[0])]};
        } else {
            out += text("\\u{:04x}", c >= 0x80 ? 0xDC00U + c : c);
        }
        value.remove_prefix(length == 0 ? 1 : length);
    }
    out += '"';
}

std::string in_quotes(std::string_view value) {
    std::string out;
    append_string(out, value);
    return out;
}

void append_key(std::string& out, std::string_view key) {
    if (out.back() != '{') out += ", ";
    append_string(out, key);
    out += ": ";
}

std::string one_line(Json value) {
    std::string out;
    append_json(out, value);
    return out;
}

void lay_out(std::string& out, std::string_view value, std::size_t indent, bool opened) {
    const bool object = value.starts_with('{');
    // A list of numbers stays on its line, however long.
    const bool breakable =
        value.size() > 2 && (object || (value[0] == '[' && value.find_first_of("\"[{", 1) != value.npos));
    if (!breakable || (!opened && out.size() - out.rfind('\n') + value.size() <= widest_line)) {
        out += value;
        return;
    }
    out += value.front();
    for (std::string_view rest = value.substr(1, value.size() - 2); !rest.empty();) {
        out.append(1, '\n').append(indent + 2, ' ');
        if (object) {
            const std::size_t key = item_length(rest) + 2;
            out += rest.substr(0, key);
            rest.remove_prefix(key);
        }
        const std::size_t length = item_length(rest);
        lay_out(out, rest.substr(0, length), indent + 2);
        rest.remove_prefix(length);
        if (rest.empty()) break;
        out += ',';
        rest.remove_prefix(2);
    }
    out.append(1, '\n').append(indent, ' ').append(1, value.back());
}

}  // namespace tactus::scene_file
