#include "plant.hpp"

#include <cmath>
#include <numbers>

namespace tactus::bench {
namespace {

Menu typical_menu() {
    Menu menu;
    for (int i = 0; i < 8; ++i) {
        const double x = i / 7.0, side = 0.5 + 0.5 * x;
        menu[render].push_back({0.40 * x * (1.6 - 0.6 * x), {0.6, 1 + 8 * side * side}});
    }
    menu[shadows] = {{0, {0.05, 0.1}}, {0.11, {0.4, 1.0}}, {0.17, {0.9, 2.2}}, {0.20, {1.6, 4.0}}};
    menu[post] = {{0, {0.05, 0.2}}, {0.085, {0.05, 1.2}}, {0.12, {0.05, 2.8}}};
    menu[animation] = {{0, {0.6, 0}}, {0.065, {1.2, 0}}, {0.11, {2.4, 0}}, {0.13, {4.5, 0}}};
    menu[debris] = {{0, {0.1, 0.02}}, {0.045, {1, 0.1}}, {0.075, {2, 0.2}}, {0.09, {4, 0.4}}};
    menu[audio] = {{0, {0.1, 0}}, {0.045, {0.4, 0}}, {0.06, {1, 0}}};
    return menu;
}

/// Its own costs, its own priorities, and now and then a level fewer. Quality runs from 0 at the floors to 1.
Menu some_menu(Dice& dice) {
    Menu menu = typical_menu();
    double top = 0;
    for (auto& knob : menu) {
        if (knob.size() > 3 && dice.uniform() < 0.3) knob.erase(knob.begin() + 1);
        const double cost_scale = dice.uniform(0.7, 1.3), worth = dice.uniform(0.5, 1.5);
        for (Level& level : knob) level = {level.quality * worth, level.cost * (cost_scale * dice.uniform(0.96, 1.04))};
        top += knob.back().quality;
    }
    for (auto& knob : menu)
        for (Level& level : knob) level.quality /= top;
    return menu;
}

}  // namespace

double Dice::normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

double Dice::jitter(double sigma) { return std::exp(sigma * normal()); }

Plant make_plant(const Scenario& scenario, std::uint64_t seed) {
    Dice dice{std::mt19937_64{seed}};
    const Menu menu = some_menu(dice);
    Plant plant{1000 / scenario.hz, menu, menu, {}, scenario.clock};
    const double pace = 60 / scenario.hz;
    const Cost machine = Cost{dice.uniform(0.85, 1.2), dice.uniform(0.85, 1.2)} * pace;
    for (auto& knob : plant.guess) {
        const double wrong = std::exp2(dice.uniform(-1, 1)), bend = dice.uniform(-0.25, 0.25);
        for (int l = 0; l < std::ssize(knob); ++l)
            knob[l].cost = knob[l].cost * (pace * wrong * (1 + bend * l / double(knob.size())));
    }
    if (scenario.misguess) scenario.misguess(plant.guess, dice);

    Weather weather;
    Cost drift;
    for (int n = 0; n < 120 * scenario.hz; ++n) {
        weather.hitch_ms = 0;
        weather.stall.fill(1);
        scenario.step(n / scenario.hz, weather, dice);
        drift = drift * 0.9 + Cost{dice.normal(), dice.normal()} * (0.25 * weather.noise);
        const Cost speed = machine * weather.slowdown * Cost{std::exp(drift.cpu), std::exp(drift.gpu)};
        const auto jitter = [&] { return Cost{dice.jitter(weather.noise), dice.jitter(weather.noise)}; };
        Frame frame{.workload = weather.workload, .noise = weather.noise};
        for (int k = 0; k < knob_count; ++k) {
            frame.scale[k] = speed * jitter() * (weather.workload[k] * weather.unseen[k] * weather.stall[k]);
            frame.mean_scale[k] = machine * weather.slowdown * (weather.workload[k] * weather.unseen[k]);
        }
        const Cost other = Cost{4, 1} + Cost{weather.tick_ms / pace, 0};
        frame.mean_other = other * machine * weather.slowdown;
        frame.other = other * speed * jitter() + Cost{weather.hitch_ms, 0};
        plant.frames.push_back(frame);
    }
    for (auto n = std::ssize(plant.frames) - 1; n >= scenario.workload_lag; --n)
        plant.frames[n].workload = plant.frames[n - scenario.workload_lag].workload;
    return plant;
}

}  // namespace tactus::bench
