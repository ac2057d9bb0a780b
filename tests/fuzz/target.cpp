#include "target.hpp"

#include <algorithm>
#include <array>

#include "support/scratch_folder.hpp"

namespace tactus::fuzz {
namespace {

struct Stretch {
    std::size_t start = 0, size = 0;
    std::string of(const std::string& json) const { return json.substr(start, size); }
};

struct JsonOutline {
    std::vector<Stretch> numbers, strings, containers;
    /// The elements of arrays, and the members of objects with their keys.
    std::vector<Stretch> items;
};

/// Takes any text, since earlier mutations may have broken it.
JsonOutline outline(std::string_view json) {
    struct Open {
        std::size_t bracket, item;
    };
    JsonOutline found;
    std::vector<Open> open;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') {
            const std::size_t end = std::min(json.find('"', at + 1), json.size() - 1);
            found.strings.push_back({at, end + 1 - at});
            at = end;
        } else if (letter == '-' || (letter >= '0' && letter <= '9')) {
            const std::size_t end = std::min(json.find_first_not_of("0123456789+-.eE", at), json.size());
            found.numbers.push_back({at, end - at});
            at = end - 1;
        } else if (letter == '{' || letter == '[') {
            open.push_back({at, at + 1});
        } else if (!open.empty() && (letter == ',' || letter == '}' || letter == ']')) {
            found.items.push_back({open.back().item, at - open.back().item});
            open.back().item = at + 1;
            if (letter == ',') continue;
            found.containers.push_back({open.back().bracket, at + 1 - open.back().bracket});
            open.pop_back();
        }
    }
    return found;
}

constexpr std::array awkward_values{"-1",         "255",        "256",        "65535", "65536", "2147483647",
                                    "2147483648", "4294967295", "4294967296", "0.5",   "-0.0",  "1e-30",
                                    "1e-45",      "1e19",       "3e38",       "-3e38", "1e308", "18446744073709551615",
                                    "null",       "false",      "true",       "[]",    "{}",    "\"\""};

}  // namespace

std::string on_disk(std::string_view content) {
    static const tests::ScratchFolder folder;
    const std::string file = folder / "input";
    tests::write_file(file, content);
    return file;
}

void scramble_in_place(std::string& bytes, Dice& dice) {
    const std::size_t start = dice.below(bytes.size());
    std::string piece = bytes.substr(start, 32);
    dice.scramble(piece);
    piece.copy(&bytes[start], bytes.size() - start);
}

void mutate_bytes(std::string& bytes, Dice& dice) {
    if (bytes.empty() || dice.one_in(3)) return dice.scramble(bytes);
    scramble_in_place(bytes, dice);
}

void mutate_json(std::string& json, Dice& dice) {
    const JsonOutline parts = outline(json);
    const auto any = [&](const std::vector<Stretch>& list) {
        return list.empty() ? Stretch{} : list[dice.below(list.size())];
    };
    const auto replace = [&](Stretch place, const std::string& with) { json.replace(place.start, place.size, with); };
    const Stretch number = any(parts.numbers), word = any(parts.strings), item = any(parts.items);
    switch (dice.below(12)) {
        case 0:
        case 1: return replace(number, std::to_string(dice.below(std::size_t{2} << dice.below(8))));
        case 2:
        case 3: return replace(number, awkward_values[dice.below(awkward_values.size())]);
        case 4: return replace(number, any(parts.numbers).of(json));
        case 5: return replace(word, any(parts.strings).of(json));
        case 6: {
            std::string letters = word.size < 2 ? "" : json.substr(word.start + 1, word.size - 2);
            dice.scramble(letters);
            return replace(word, '"' + letters + '"');
        }
        case 7: {
            const bool follows = item.start > 0 && json[item.start - 1] == ',';
            const bool leads = !follows && json[item.start + item.size] == ',';
            return replace({item.start - follows, item.size + follows + leads}, "");
        }
        case 8: return replace({item.start, 0}, item.of(json) + ',');
        case 9: return replace({item.start, 0}, any(parts.items).of(json) + ',');
        case 10: {
            const Stretch container = any(parts.containers);
            return replace(container, any(parts.containers).of(json));
        }
        default: return dice.scramble(json);
    }
}

}  // namespace tactus::fuzz
