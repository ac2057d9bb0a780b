// The other end of call.hpp: jolt/library.hpp over the jolt-physics package. Numbers only pass through these scripts,
// since arithmetic here is in doubles and would differ from the desktop's.
import {body_calls} from './bodies.js';
import {constraint_calls} from './constraints.js';
import {use_modules} from './jolt.js';
import {Message, message_calls} from './message.js';
import {query_calls} from './queries.js';
import {shape_calls} from './shapes.js';
import {system_calls, with_system} from './system.js';

/**
 * @param {import('../../core/web/program.d.ts').Program} program
 * @param {typeof import('jolt-physics').default} library
 */
export function physics_part(program, library) {
    use_modules(program, library);
    /** @type {import('./message.js').Calls} */
    const calls = {
        ...message_calls,
        ...shape_calls,
        ...system_calls,
        ...with_system({...body_calls, ...constraint_calls, ...query_calls()}),
    };
    /**
     * By the address of the name, so that each is decoded once.
     * @type {Map<number, (message: Message) => void>}
     */
    const known = new Map();
    return {
        /** @type {(name: number, message: number) => void} */
        call(name, message) {
            let called = known.get(name);
            if (!called) {
                called = calls[program.UTF8ToString(name)];
                known.set(name, called);
            }
            called(new Message(message));
        },
    };
}
