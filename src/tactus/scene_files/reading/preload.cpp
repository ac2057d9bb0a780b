#include <algorithm>
#include <array>

#include <tactus/assets/assets.hpp>
#include <tactus/core/exceptions.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/scene_files/reading/preload.hpp>

namespace tactus::scene_file {

namespace {

std::shared_ptr<Stage> stage_whole(std::shared_ptr<const SceneSource> source, const SceneFinder& finder,
                                   std::shared_ptr<const Catalogue> catalogue) {
    SceneSources instances = gather_instances(*source, source->document.name(), {}, finder);
    return std::make_shared<Stage>(std::move(source), std::move(instances), std::move(catalogue),
                                   &Stage::nothing_outside);
}

void keep_unknown_keys(const SceneSource& file, Kept& kept) {
    constexpr std::array<std::string_view, 6> of_all{"format",  "version",   "saved_from",
                                                     "next_id", "resources", "entities"};
    file.document.root().each_member([&](Json key, Json value) {
        if (std::ranges::contains(of_all, key.text())) return;
        if (file.kind == SceneSource::Kind::game && is_games_key(key.text())) return;
        kept.set({}, key.text(), one_line(value));
    });
}

}  // namespace

StagedScene::StagedScene(std::shared_ptr<const SceneSource> source, const SceneFinder& finder,
                         std::shared_ptr<const Catalogue> catalogue)
    : StagedScene(stage_whole(std::move(source), finder, std::move(catalogue))) {}

StagedScene::StagedScene(std::shared_ptr<Stage> made) : stage(std::move(made)), level(stage->level) {
    // A saved game's own entities do not count: none of them is in the scene's file.
    *roster->next_id_in_file = roster->next_id = (level ? level : stage->source)->next_id;
    if (level) keep_unknown_keys(*level, roster->kept);
    keep_unknown_keys(*stage->source, roster->kept);
    roster->resources_kept = std::move(stage->resources_kept);
    roster->stale_changes = std::move(stage->stale_changes);
    for (const Stage::Resource& resource : stage->resources) roster->resources.push_back(resource.declared->type);
    roster->members.reserve(stage->order.size());
    roster->by_id.reserve(stage->order.size());
    for (std::uint32_t index = 0; index < stage->entities.size(); ++index) {
        Stage::Staged& entity = stage->entities[index];
        if (entity.removed) continue;
        roster->put({entity.id, std::move(entity.instance), {}, std::move(entity.kept), entity.spawned});
        member_indices.push_back(index);
    }
}

Preload::Preload(SceneFinder finder, std::string path, std::shared_ptr<const Catalogue> catalogue, Assets& assets) {
    staging_.work = [this, finder = std::move(finder), path = std::move(path), catalogue = std::move(catalogue),
                     &assets] {
        try {
            auto scene = std::make_unique<StagedScene>(finder.load(path), finder, catalogue);
            for (const std::string& model : scene->stage->models) {
                if (!model.empty()) scene->models.push_back(assets.model(model));
            }
            scene_ = std::move(scene);
        } catch (Refusal& refusal) {
            scene_ = std::unexpected<Error>(std::move(refusal));
        } catch (...) {
            scene_ = fail("{}", describe_exception());
        }
    };
}

void Preload::start(Step& step, Workers& workers) {
    step.started = true;
    workers.background([self = shared_from_this(), &step] { step.try_run(); });
}

void Preload::start(Workers& workers) {
    if (!staging_.started) start(staging_, workers);
}

bool Preload::advance(Workers& workers, std::span<const EntityPreparer> preparers) {
    start(workers);
    if (!staging_.done()) return false;
    if (preparing_.started) return preparing_.done();
    if (!scene_) return true;
    const StagedScene& scene = **scene_;
    if (std::ranges::contains(scene.models, AssetState::loading, &Asset<ModelData>::state)) return false;
    // Handles are read here, since they change while a background thread runs.
    PreloadedEntity::Models models;
    for (auto model = scene.models.begin(); const std::string& path : scene.stage->models) {
        if (!path.empty()) models.emplace(path, (model++)->share());
    }
    preparing_.work = [this, models = std::move(models), all = std::vector(preparers.begin(), preparers.end())] {
        prepare(all, models);
    };
    start(preparing_, workers);
    return preparing_.done();
}

void Preload::prepare(std::span<const EntityPreparer> preparers, const PreloadedEntity::Models& models) {
    StagedScene& scene = **scene_;
    try {
        scene.stage->each_entity([&](PreloadedEntity entity) {
            entity.models = &models;
            for (const EntityPreparer& preparer : preparers) {
                if (std::shared_ptr<const void> made = preparer(entity)) scene.prepared.push_back(std::move(made));
            }
            return !stopping_;
        });
    } catch (...) {
        scene_ = fail("{}: {}", scene.stage->source->document.name(), describe_exception());
    }
}

StagedScene Preload::take() {
    staging_.run_or_wait();
    stop_and_wait();
    if (!scene_) throw Refusal{scene_.error()};
    return std::move(**scene_);
}

bool Preload::Step::stop() {
    cancelled = cancelled || cancel();
    return cancelled || done();
}

bool Preload::stop() {
    stopping_ = true;
    const bool staging_stopped = staging_.stop();
    return preparing_.stop() && staging_stopped;
}

void Preload::stop_and_wait() {
    stop();
    for (Step* step : {&staging_, &preparing_}) {
        if (!step->cancelled) step->run_or_wait();
    }
}

}  // namespace tactus::scene_file
