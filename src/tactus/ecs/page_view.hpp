#pragma once

#include <span>

#include <tactus/ecs/detail/archetype.hpp>

namespace tactus {

/// A page's index and a row of it, in one word.
struct Location {
    std::uint32_t bits = 0;

    static Location of(std::uint32_t page, std::uint32_t row) { return {page * page_rows + row}; }
    std::uint32_t page() const { return bits / page_rows; }
    std::uint32_t row() const { return bits % page_rows; }
};

/// Read-only arrays of the entities in one page. It is good until an entity or a component is added or removed.
class PageView {
public:
    /// A page that is gone: it has an index, and no rows.
    explicit PageView(std::uint32_t index = 0) : index_(index) {}
    PageView(std::uint32_t index, const detail::Page& page) : page_(page), index_(index) {}

    /// Small, and fixed while the page exists. A later page may take it over.
    std::uint32_t index() const { return index_; }
    std::uint32_t size() const { return page_.size; }
    bool simulated() const { return page_.archetype && page_.archetype->simulated; }
    std::span<const Entity> entities() const { return {page_.entities(), size()}; }

    /// How many types of component its entities have.
    std::size_t components() const { return page_.archetype ? page_.archetype->columns.size() : 0; }

    /// For a switchable tag: whether any row might have it.
    template <class T>
    bool has() const {
        return offset<T>() != 0;
    }

    /// Empty when the page's entities lack the component.
    template <class T>
    std::span<const T> column() const {
        static_assert(!detail::is_tag<T>, "a tag has no array");
        const std::uint32_t at = offset<T>();
        return at != 0 ? std::span<const T>{page_.at<const T>(at), size()} : std::span<const T>{};
    }

private:
    template <class T>
    std::uint32_t offset() const {
        return page_.archetype ? page_.archetype->slot(type_index<T>()).offset : 0;
    }

    detail::Page page_;
    std::uint32_t index_;
};

}  // namespace tactus
