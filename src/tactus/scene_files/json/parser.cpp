#include <algorithm>
#include <charconv>

#include <tactus/core/utf8.hpp>
#include <tactus/scene_files/json/json.hpp>

namespace tactus::scene_file {

std::size_t utf8_length(std::string_view bytes) {
    const auto byte = [&](std::size_t i) { return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U; };
    const unsigned lead = byte(0), second = byte(1);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0) != 0x80) return 0;
    }
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool no_character = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
    return overlong || no_character ? 0 : length;
}

class Document::Parser {
public:
    explicit Parser(Document& document) : document_(document), nodes_(document.nodes_), source_(document.source_) {}

    void run() {
        if (source_.substr(0, 4).contains('\0')) refuse("it is binary or UTF-16; save it as UTF-8");
        if (peek() == '\0' && at_ == source_.size()) refuse("the file is empty");
        value(0);
        peek();
        if (at_ != source_.size()) refuse_character("the end of the file");
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw Refusal{Error{text("{}: {}", document_.place(at_), cause), Error::Kind::damaged}};
    }

    [[noreturn]] void refuse_character(std::string_view expected) const {
        if (at_ >= source_.size()) refuse(text("the file ends where {} should be", expected));
        const std::string_view rest = source_.substr(at_);
        if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#'))
            refuse("JSON has no comments; a key of your own, such as \"note\", is kept");
        if (rest.starts_with("<<<<<<<")) refuse("a merge has left its conflict here");
        const std::size_t length = utf8_length(rest);
        if (length == 0) refuse("this is not UTF-8; save the file as UTF-8");
        refuse(text("expected {}, but found {}{}", expected, in_quotes(rest.substr(0, length)),
                    length > 1 ? ", which is not ASCII" : ""));
    }

    /// The source is a std::string, so a null follows it.
    char current() const { return document_.source_[at_]; }
    char peek() {
        while (current() == ' ' || current() == '\n' || current() == '\r' || current() == '\t') ++at_;
        return current();
    }
    bool take(char c) { return current() == c && (++at_, true); }
    std::uint32_t here() const { return static_cast<std::uint32_t>(at_); }

    void value(std::size_t depth) {
        const char first = peek();
        if (first == '{' || first == '[') return container(first == '{', depth + 1);
        if (first == '"') return string();
        if (first == '-' || (first >= '0' && first <= '9')) return number();
        for (const std::string_view word : {"true", "false", "null"}) {
            if (!source_.substr(at_).starts_with(word)) continue;
            nodes_.push_back(
                {here(), static_cast<std::uint32_t>(word.size()), 0, first == 'n' ? Kind::null : Kind::boolean});
            at_ += word.size();
            return;
        }
        refuse_character("a value");
    }

    void container(bool object, std::size_t depth) {
        if (depth > most_json_depth) refuse(text("values are nested more than {} deep", most_json_depth));
        const std::size_t index = nodes_.size();
        const char close = object ? '}' : ']';
        nodes_.push_back({here(), 0, 0, object ? Kind::object : Kind::array});
        ++at_;
        for (bool more = peek() != close; more;) {
            if (object) {
                if (peek() != '"') refuse_character("a key in double quotes");
                string();
                peek();
                if (!take(':')) refuse_character("a colon");
            }
            value(depth);
            ++nodes_[index].size;
            peek();
            const std::size_t comma = at_;
            more = take(',');
            if (!more || peek() != close) continue;
            at_ = comma;
            refuse(text("JSON allows no comma before {}", close));
        }
        if (!take(close)) refuse_character(object ? "a comma or }" : "a comma or ]");
        nodes_[index].extra = static_cast<std::uint32_t>(nodes_.size() - index - 1);
        if (object && nodes_[index].size > 1) refuse_repeated_keys(Json(&document_, &nodes_[index]));
    }

    void refuse_repeated_keys(Json object) {
        // Most objects are small, and their keys differ in length or at their ends.
        std::uint64_t seen = 0, twice = 0;
        object.each_member([&](Json key, Json) {
            const std::string_view word = key.text();
            const std::size_t mark =
                word.empty() ? 0 : word.size() + static_cast<std::size_t>(word[0] + 5 * word.back());
            twice |= seen & std::uint64_t{1} << mark % 64;
            seen |= std::uint64_t{1} << mark % 64;
        });
        if (twice == 0) return;
        keys_.clear();
        object.each_member([&](Json key, Json) { keys_.push_back(key); });
        std::ranges::sort(keys_, [](Json one, Json other) {
            const std::string_view a = one.text(), b = other.text();
            return a.size() != b.size() ? a.size() < b.size() : a != b ? a < b : one.node_ < other.node_;
        });
        const auto twin = std::ranges::adjacent_find(keys_, {}, &Json::text);
        if (twin != keys_.end()) twin[1].refuse(text("the key {} is at {} too", twin->summary(), twin->place()));
    }

    void digits() {
        const std::size_t start = at_;
        while (current() >= '0' && current() <= '9') ++at_;
        if (at_ == start) refuse_character("a digit");
    }

    void number() {
        const std::uint32_t start = here();
        take('-');
        if (!take('0')) digits();
        if (current() >= '0' && current() <= '9') refuse("a number cannot start with 0");
        if (take('.')) digits();
        if (take('e') || take('E')) {
            if (!take('-')) take('+');
            digits();
        }
        nodes_.push_back({start, here() - start, 0, Kind::number});
    }

    void string() {
        std::string& pool = document_.unescaped_;
        Node node{here(), 0, static_cast<std::uint32_t>(pool.size()), Kind::string};
        std::size_t copied = ++at_;
        while (current() != '"') {
            const auto c = static_cast<unsigned char>(current());
            if (c == '\\') {
                node.escaped = true;
                pool += source_.substr(copied, at_ - copied);
                escape(pool);
                copied = at_;
                continue;
            }
            if (c < 0x20) refuse_character("the string's closing quote");
            const std::size_t length = c < 0x80 ? 1 : utf8_length(source_.substr(at_));
            if (length == 0) refuse_character("text");
            at_ += length;
        }
        if (node.escaped) pool += source_.substr(copied, at_ - copied);
        node.size = node.escaped ? static_cast<std::uint32_t>(pool.size()) - node.extra : here() - node.at - 1;
        ++at_;
        nodes_.push_back(node);
    }

    /// Reads \uXXXX.
    std::uint32_t code_unit() {
        const std::string_view hex = source_.substr(at_ + 2, 4);
        std::uint32_t unit = 0;
        if (std::from_chars(hex.data(), hex.data() + hex.size(), unit, 16).ptr - hex.data() != 4)
            refuse("\\u needs four hexadecimal digits; in a path, write / for \\");
        at_ += 6;
        return unit;
    }

    void escape(std::string& out) {
        constexpr std::string_view letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
        const char letter = document_.source_[at_ + 1];
        if (letter != 'u') {
            if (!letters.contains(letter)) refuse("this is no escape of JSON; in a path, write / for \\");
            out += meanings[letters.find(letter)];
            at_ += 2;
            return;
        }
        std::uint32_t code = code_unit();
        if (code >= 0xDC80 && code <= 0xDCFF) return out.push_back(static_cast<char>(code));
        if (code >= 0xD800 && code <= 0xDFFF) {
            const std::uint32_t low = code < 0xDC00 && source_.substr(at_).starts_with("\\u") ? code_unit() : 0;
            if (low < 0xDC00 || low > 0xDFFF) refuse("half of a surrogate pair is missing");
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        append_utf8(out, code);
    }

    Document& document_;
    std::vector<Node>& nodes_;
    std::string_view source_;
    std::size_t at_ = 0;
    std::vector<Json> keys_;
};

Document::Document(std::string source, std::string name) : source_(std::move(source)), name_(std::move(name)) {
    if (source_.size() > most_file_bytes)
        throw Refusal{
            Error{text("{}: its {} bytes are over the limit of 256 MiB", name_, source_.size()), Error::Kind::damaged}};
    if (source_.starts_with("\xEF\xBB\xBF")) source_.erase(0, 3);
    nodes_.reserve(source_.size() / 8);
    Parser(*this).run();
}

}  // namespace tactus::scene_file
