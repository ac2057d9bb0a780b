#include <algorithm>

#include <tactus/core/files.hpp>
#include <tactus/scene_files/reading/scene_source.hpp>
#include <tactus/scene_files/values/codec.hpp>

namespace tactus::scene_file {
namespace {

bool has_format(Json top, std::string_view name) {
    const Json format = top.is(Json::Kind::object) ? top.find("format") : Json();
    return format && format.is(Json::Kind::string) && format.text() == name;
}

void check_header(Json top, std::string_view name, int newest) {
    if (!has_format(top, name)) {
        const Json format = top.is(Json::Kind::object) ? top.find("format") : Json();
        (format ? format : top).refuse(text("this is no scene, which starts with {{\"format\": \"{}\"", name));
    }
    const Json version = top.find("version");
    if (!version) top.refuse(text("it has no \"version\"; this program writes {}", newest));
    const double number = version.require(Json::Kind::number, "\"version\"").real<double>().value_or(0);
    if (number > newest) {
        version.refuse(text("it has version {} of the format, and this program reads up to version {}",
                            version.summary(), newest));
    }
    if (number != newest) version.refuse(text("there is no version {} of the format", version.summary()));
}

void check_id(Json id, bool may_be_path) {
    const bool number =
        id.is(Json::Kind::number) && id.as_id().find_first_not_of("0123456789") == std::string_view::npos;
    if (!number && (!id.is(Json::Kind::string) || id.as_id().empty()))
        id.refuse(text("an id must be a whole number or a word, not {}", id.summary()));
    if (id.as_id() == gone_id) id.refuse("\"gone\" cannot be an id: it stands for an entity that no longer exists");
    if (may_be_path) return;
    if (id.as_id().contains('/')) id.refuse("an id cannot have a slash, which leads into an instance");
    if (id.as_id().size() > most_id_bytes) id.refuse(text("an id has at most {} bytes", most_id_bytes));
}

class Gatherer {
public:
    Gatherer(const SceneSource& top, std::string_view within, const SceneSources& known, const SceneFinder& finder)
        : top_is_file_(!top.document.name().empty()), known_(known), finder_(finder), open_{within} {}

    struct Weight {
        std::uint64_t entities = 0, bytes = 0;
        std::size_t depth = 0;
    };

    /// Each file is weighed once, so scenes that multiply each other cost nothing to refuse.
    Weight weigh(const SceneSource& scene) {
        Weight total{scene.entities.size(), scene.document.bytes().size()};
        for (const SceneSource::Listed& entity : scene.entities) {
            if (!entity.instance) continue;
            const SceneSource& inner = source_of(entity.instance);
            auto weighed = weights_.find(&inner);
            if (weighed == weights_.end() && open_.size() <= most_instance_depth) {
                open_.push_back(inner.document.name());
                const Weight weight = weigh(inner);
                weighed = weights_.emplace(&inner, weight).first;
                open_.pop_back();
            }
            if (weighed == weights_.end() || weighed->second.depth == most_instance_depth)
                entity.instance.refuse(text("instances are nested more than {} deep", most_instance_depth));
            const Weight& part = weighed->second;
            // Each of its ids gets this one in front.
            total.bytes += part.bytes + part.entities * (entity.id.as_id().size() + 1);
            total.entities += part.entities - (inner.root != nullptr);
            total.depth = std::max(total.depth, part.depth + 1);
            if (total.entities > most_entities || total.bytes > most_expanded_bytes)
                entity.instance.refuse("with its instances, the scene has over 1,000,000 entities or 1 GiB of text");
        }
        return total;
    }

    SceneSources found;

private:
    const SceneSource& source_of(Json spelling) {
        auto source = found.find(spelling.text());
        if (source == found.end()) source = found.emplace(spelling.text(), load(spelling)).first;
        const std::string& name = source->second->document.name();
        if (const auto first = std::ranges::find(open_, name); first != open_.end()) {
            std::string chain;
            for (auto step = first; step != open_.end(); ++step) chain += text("{} > ", *step);
            spelling.refuse(text("a scene cannot contain itself: {}{}", chain, name));
        }
        return *source->second;
    }

    std::shared_ptr<const SceneSource> load(Json spelling) {
        if (const auto old = known_.find(spelling.text());
            old != known_.end() && old->second->document.name() == old->first)
            return old->second;
        const std::string path = finder_.present(spelling.text());
        if (const auto twin = found.find(path); twin != found.end()) return twin->second;
        if (const auto old = known_.find(path); old != known_.end()) return found[path] = old->second;
        if (path == open_.front()) spelling.refuse(text("a scene cannot contain itself: {}", path));
        Result<std::string> bytes = finder_.read(path);
        // Only the file that the caller named can be `missing`.
        if (!bytes && !top_is_file_ && open_.size() == 1) throw Refusal{bytes.error().within(path)};
        if (!bytes) spelling.refuse(text("{}: {}", path, bytes.error().message));
        return found[path] = std::make_shared<const SceneSource>(std::move(*bytes), path);
    }

    bool top_is_file_;
    const SceneSources& known_;
    const SceneFinder& finder_;
    /// The scenes that contain the one that is being weighed, and that one.
    std::vector<std::string_view> open_;
    std::map<const SceneSource*, Weight> weights_;
};

}  // namespace

SceneSource::SceneSource(std::string bytes, std::string name, Kind expected)
    : document(std::move(bytes), std::move(name)), kind(expected) {
    const Json top = document.root();
    if (kind == Kind::game && !has_format(top, game_format_name)) kind = Kind::scene;
    const bool game = kind == Kind::game;
    check_header(top, game ? game_format_name : format_name, game ? game_format_version : format_version);
    spelled_out = kind == Kind::captured && !top.find(follows_instances);
    if (const Json next = top.find("next_id")) {
        next_id = id_number(next.require(Json::Kind::number, "\"next_id\"").as_id());
        if (next_id == 0) next.refuse("\"next_id\" must be a whole number above 0, of at most 15 digits");
    }
    const Json list = top.find("entities");
    if (!list) top.refuse("it has no \"entities\"");
    if (list.require(Json::Kind::array, "\"entities\"").items() > most_entities)
        list.refuse(text("its {} entities are over the limit of 1,000,000", list.items()));
    entities.reserve(list.items());
    std::size_t roots = 0;
    list.each_item([&](Json entity) {
        const Json id = entity.require(Json::Kind::object, "an entity").find("id");
        if (!id) entity.refuse("this entity has no \"id\"");
        check_id(id, kind != Kind::scene);
        next_id = std::max(next_id, id_number(id.as_id()) + 1);
        const Json instance = entity.find("instance"), parent = entity.find("parent");
        if (instance && instance.require(Json::Kind::string, "\"instance\"").text().empty())
            instance.refuse("an instance needs the path of a scene");
        const Listed& listed = entities.emplace_back(entity, id, instance);
        if (!parent || parent.null()) root = ++roots == 1 ? &listed : nullptr;
    });
}

std::string SceneFinder::canonical_path(std::string_view path) const {
    return std::string(from_root(detail::normal_path(path), asset_root));
}

std::shared_ptr<const SceneSource> SceneFinder::load(const std::string& path) const {
    Result<std::string> bytes = read(path);
    if (!bytes) throw Refusal{bytes.error().within(path)};
    return std::make_shared<const SceneSource>(std::move(*bytes), path);
}

SceneSources gather_instances(const SceneSource& scene, std::string_view within, const SceneSources& known,
                              const SceneFinder& finder) {
    Gatherer gatherer(scene, within, known, finder);
    if (!scene.spelled_out) gatherer.weigh(scene);
    return std::move(gatherer.found);
}

bool is_games_key(std::string_view key) {
    return key == "level" || key == "state" || key == "changes" || key == "events" || key == "hierarchy" ||
           key == "unsaved" || key == "tick_resources" || key == "other_resources";
}

std::string instance_text(std::string_view id, std::string_view path) {
    return text(R"({{"format": "{}", "version": {}, "entities": [{{"id": {}, "instance": {}}}]}})", format_name,
                format_version, in_quotes(id), in_quotes(path));
}

}  // namespace tactus::scene_file
