// serve.js FOLDER: serves a site to this machine alone, with no more headers than the plainest host sends.
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

/** @type {Record<string, string | undefined>} */
const types = {
    '.html': 'text/html',
    '.js': 'text/javascript'
};

/**
 * Returns the server once it listens. A `port` of 0 is any that is free.
 * @type {(folder: string, port: number) => Promise<{server: http.Server, address: string}>}
 */
export async function serve(folder, port) {
    const root = await fs.realpath(folder);
    const server = http.createServer(async (request, response) => {
        // Another site could otherwise read this one, by pointing a name of its own at this machine.
        if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '')) return response.writeHead(403).end();
        try {
            const name = decodeURIComponent((request.url ?? '').split('?')[0]).replace(/\/$/, '/index.html');
            const file = await fs.realpath(path.join(root, name));
            if (!file.startsWith(root + path.sep)) return response.writeHead(404).end();
            const contents = await fs.readFile(file);
            response.writeHead(200, {'Content-Type': types[path.extname(file)] ?? 'application/octet-stream'});
            response.end(contents);
        } catch {
            response.writeHead(404).end();
        }
    });
    await new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', () => resolve(0)));
    return {
        server,
        address: `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/`
    };
}

if (await fs.realpath(process.argv[1]) === fileURLToPath(import.meta.url)) {
    // A browser keeps settings by port, so it is the same one each time unless that is taken.
    const folder = process.argv[2], {address} = await serve(folder, 8642).catch(() => serve(folder, 0));
    console.log(`${folder} is served at ${address} until Ctrl+C`);
}
