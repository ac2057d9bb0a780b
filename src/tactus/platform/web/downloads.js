// The large files are stored compressed and inflated here, so that their size does not depend on the host.

/** @typedef {{path: string, bytes: number, what: string}} Download */

/** A connection that brings nothing for this long is given up, and the file is asked for again. */
const patience_ms = 15_000, most_attempts = 3;

/**
 * @typedef {{arrived?: (bytes: number) => void, stalled?: () => void, compressed?: boolean, fresh?: boolean}} Options
 */

/**
 * @param {string} path
 * @param {Options} options
 * @param {AbortController} stop
 */
async function attempt(path, {arrived, compressed, fresh}, stop) {
    let timer = 0, bytes = 0;
    const wait_again = () => {
        clearTimeout(timer);
        timer = window.setTimeout(() => stop.abort(), patience_ms);
    };
    /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
    const counter = new TransformStream({
        transform(chunk, output) {
            wait_again();
            bytes += chunk.length;
            arrived?.(chunk.length);
            output.enqueue(chunk);
        },
    });
    try {
        wait_again();
        const response = await fetch(path, {signal: stop.signal, cache: fresh ? 'no-store' : 'default'});
        if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
        const counted = response.body.pipeThrough(counter);
        const body = compressed ? counted.pipeThrough(new DecompressionStream('gzip')) : counted;
        return await new Response(body).arrayBuffer().catch(() => {
            throw new Error('it arrived damaged or cut short');
        });
    } catch (error) {
        arrived?.(-bytes);
        throw error;
    } finally {
        clearTimeout(timer);
    }
}

/**
 * With `fresh`, a copy in the browser's cache will not do.
 * @param {{path: string, what: string}} file
 * @param {Options} options
 */
export async function download({path, what}, options) {
    for (let attempts = 1;; ++attempts) {
        const stop = new AbortController();
        try {
            return await attempt(path, options, stop);
        } catch (cause) {
            const stalled = stop.signal.aborted;
            if (stalled && attempts < most_attempts) {
                options.stalled?.();
                continue;
            }
            const failure = cause instanceof TypeError ? 'the connection failed' : /** @type {Error} */ (cause).message;
            throw new Error(
                `The game's ${what} could not be downloaded: ${stalled ? 'nothing more arrived' : failure} (${
                    path}). ` +
                'Check the connection, and start again.');
        }
    }
}

/** @param {ArrayBuffer} source */
export async function import_script(source) {
    const address = URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
    return import(address).finally(() => URL.revokeObjectURL(address));
}
