// JSON as scene files need it: every value knows its place in the file, and numbers keep their digits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/core/refusal.hpp>

namespace tactus::scene_file {

inline constexpr std::size_t most_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t most_json_depth = 128;

using detail::Refusal;

class Json;

/// A whole file, as one array of values in the order of the text. The constructor throws a Refusal.
class Document {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    class Parser;

    /// One with no name is no file, so what is refused of its values has no place.
    Document(std::string source, std::string name);
    Document(const Document&) = delete;

    Json root() const;
    const std::string& name() const { return name_; }
    std::string_view bytes() const { return source_; }

private:
    friend Json;

    struct Node {
        std::uint32_t at = 0;
        /// Bytes of text, or the number of items.
        std::uint32_t size = 0;
        /// Of an array or an object, how many nodes lie within it. Of an escaped string, its start in `unescaped_`.
        std::uint32_t extra = 0;
        Kind kind = Kind::null;
        bool escaped = false;

        const Node* next() const { return this + 1 + (kind >= Kind::array ? extra : 0); }
    };

    /// Such as "level.scene:12:7", in lines and characters.
    std::string place(std::size_t at) const;

    std::string source_, name_, unescaped_;
    std::vector<Node> nodes_;
};

/// A value of a Document, or none.
class Json {
public:
    using Kind = Document::Kind;

    Json() = default;
    explicit operator bool() const { return node_ != nullptr; }

    bool is(Kind kind) const { return node_->kind == kind; }
    bool null() const { return is(Kind::null); }
    /// A string's content, or the source of a number or a word.
    std::string_view text() const {
        if (node_->escaped) return {document_->unescaped_.data() + node_->extra, node_->size};
        return {document_->source_.data() + node_->at + is(Kind::string), node_->size};
    }
    /// The text, but 1 for the number 1.0, as some programs write it.
    std::string_view as_id() const;
    std::size_t items() const { return node_->size; }

    template <class Visit>
    void each_item(Visit visit) const {
        for (const auto* item = node_ + 1; item != node_->next(); item = item->next()) visit(Json(document_, item));
    }
    /// Calls `visit(key, value)`.
    template <class Visit>
    void each_member(Visit visit) const {
        for (const auto* key = node_ + 1; key != node_->next(); key = key[1].next())
            visit(Json(document_, key), Json(document_, key + 1));
    }
    Json find(std::string_view key) const;

    /// Empty unless it is a number within the type's range. The result is the nearest one, in any locale.
    template <class Real>
    std::optional<Real> real() const;

    std::string place() const { return document_->place(node_->at); }
    /// For a message: a short value as it is written, and otherwise its kind.
    std::string summary() const;
    [[noreturn]] void refuse(std::string_view cause) const;
    /// Refuses it unless it is of this kind. `what` names it.
    Json require(Kind kind, std::string_view what) const;

private:
    friend Document;
    friend Document::Parser;
    Json(const Document* document, const Document::Node* node) : document_(document), node_(node) {}

    const Document* document_ = nullptr;
    const Document::Node* node_ = nullptr;
};

/// The length of the UTF-8 character that `bytes` start with, or 0 if they start with none.
std::size_t utf8_length(std::string_view bytes);

// Writing (json_text.cpp). Values are made on one line, and `lay_out` then breaks the long ones.

/// A byte that is not UTF-8 becomes \udc80 to \udcff, and is read back as itself.
void append_string(std::string& out, std::string_view value);
std::string in_quotes(std::string_view value);
/// Appends `"key": `, after a comma unless it is the first in its object.
void append_key(std::string& out, std::string_view key);
std::string one_line(Json value);
/// Appends a one-line value, with each item of it on a line of its own if it is `opened` or too wide.
void lay_out(std::string& out, std::string_view value, std::size_t indent, bool opened = false);

}  // namespace tactus::scene_file
