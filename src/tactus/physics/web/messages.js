/** @import {Recipe} from './shapes.js' */

/** Reads the numbers that messages.hpp writes, in the same order. */
export class Reader {
    /**
     * @param {Float64Array} numbers
     * @param {number} at
     * @param {Map<number, Recipe>} recipes
     */
    constructor(numbers, at, recipes) {
        this.numbers = numbers;
        this.at = at;
        this.recipes = recipes;
    }

    number = () => this.numbers[this.at++];
    flag = () => this.number() !== 0;
    vector = () => [this.number(), this.number(), this.number()];
    rotation = () => [this.number(), this.number(), this.number(), this.number()];
    pose = () => ({position: this.vector(), rotation: this.rotation()});
    known_recipe = () => /** @type {Recipe} */ (this.recipes.get(this.number()));
    filter = () => ({layers: this.number(), ignored: this.number(), sensors: this.flag()});
    sizes = () => ({max_bodies: this.number(), max_body_pairs: this.number(), max_contacts: this.number()});

    /**
     * @template T
     * @param {() => T} element
     */
    list(element) {
        return Array.from({length: this.number()}, () => element.call(this));
    }

    /** @returns {Recipe} */
    recipe() {
        return {
            kind: ['box', 'sphere', 'capsule', 'convex', 'mesh', 'compound'][this.number()],
            size: this.vector(),
            pose: this.pose(),
            points: this.list(this.vector),
            indices: this.list(this.number),
            parts: this.list(this.recipe),
            built: new Map(),
        };
    }

    body() {
        return {
            recipe: this.known_recipe(),
            slot: this.number(),
            pose: /** @type {import('./geometry.js').Placement} */ (this.pose()),
            scale: this.vector(),
            friction: this.number(),
            restitution: this.number(),
            is: this.number(),
            hits: this.number(),
            sensor: this.flag(),
            family: this.number(),
            motion: this.number(),
            mass: this.number(),
            velocity: this.vector(),
            angular_velocity: this.vector(),
            gravity_scale: this.number(),
            damping: this.number(),
            angular_damping: this.number(),
            continuous: this.flag(),
            locked_rotation: this.flag(),
            can_sleep: this.flag(),
            asleep: this.flag(),
        };
    }

    joint() {
        return {
            slot: this.number(),
            first: this.number(),
            second: this.number(),
            first_pose: this.pose(),
            second_pose: this.pose(),
            kind: ['fixed', 'hinge', 'slider', 'distance'][this.number()],
            anchor: this.vector(),
            axis: this.vector(),
            second_anchor: this.vector(),
            min: this.number(),
            max: this.number(),
            motor_speed: this.number(),
            motor_strength: this.number(),
            collide: this.flag(),
        };
    }

    command() {
        const kinds = ['place', 'move', 'set_velocity', 'force', 'impulse', 'force_at', 'impulse_at', 'wake', 'sleep'];
        return {
            kind: kinds[this.number()],
            slot: this.number(),
            first: this.vector(),
            second: this.vector(),
            rotation: this.rotation(),
        };
    }

    character() {
        return {
            slot: this.number(),
            radius: this.number(),
            max_slope: this.number(),
            step_height: this.number(),
            mass: this.number(),
            strength: this.number(),
            gravity_scale: this.number(),
            walk: this.vector(),
            jump: this.number(),
            vertical_speed: this.number(),
            grounded: this.flag(),
        };
    }
}
