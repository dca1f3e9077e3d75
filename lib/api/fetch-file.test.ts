import { afterEach, expect, jest, test } from '@jest/globals';
import { AppError } from '@/lib/errors/app-error';
import { fileResponse } from '@/lib/http/file-response';
import { errorResponse } from '@/lib/http/respond';
import { DamagedDownloadError, FileDownload } from './fetch-file';

const rows = 'ref,lat,lon\nA,50.1,30.2\nB,50.2,30.3\n';
const serve = (request, text = rows) =>
  fileResponse({ name: 'Яр.csv', contentType: 'text/csv', write: () => [text] }, request);

/** The answer's first bytes. It then ends as if it were whole, or breaks off. */
async function cut(response, length, breaks = false) {
  const pieces = [new Uint8Array(await response.arrayBuffer()).subarray(0, length)];
  const pull = (stream) =>
    pieces[0] ? stream.enqueue(pieces.pop()) : breaks ? stream.error(new Error()) : stream.close();
  return new Response(new ReadableStream({ pull }), response);
}

/** A download from a host that gives these answers in turn, with what it was asked. */
function through(...answers) {
  const asked = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation(async (address, init) => {
    const request = new Request(`http://localhost${address}`, init);
    asked.push(`${address} ${request.headers.get('range')}`);
    return answers.shift()(request);
  });
  const download = new FileDownload('en', '/file');
  return { asked, fetch: () => download.fetch(() => {}) };
}

afterEach(() => void jest.restoreAllMocks());

test('a download that breaks off or ends early carries on from that byte, under its name', async () => {
  const { asked, fetch } = through(
    async (request) => cut(await serve(request), 10, true),
    async (request) => cut(await serve(request), 5),
    serve,
  );
  const file = await fetch();
  expect([file.name, await file.text()]).toEqual(['Яр.csv', rows]);
  expect(asked).toEqual(['/file bytes=0-', '/file bytes=10-', '/file bytes=15-']);
});

test('a file that changes on the way is fetched anew, and never spliced', async () => {
  const { fetch } = through(
    async (request) => cut(await serve(request), 20),
    (request) => serve(request, 'new\n'),
  );
  expect(await (await fetch()).text()).toBe('new\n');
});

test('a refusal says why, and the next try carries on where the made file is', async () => {
  async function first(request) {
    const response = await cut(await serve(request), 10);
    response.headers.set('content-location', '/made');
    return response;
  }
  const refuse = (request) => errorResponse(request, new AppError('unauthenticated'));
  const { asked, fetch } = through(first, refuse, serve);
  await expect(fetch()).rejects.toMatchObject({ status: 401 });
  expect(await (await fetch()).text()).toBe(rows);
  expect(asked.at(-1)).toBe('/made bytes=10-');
});

test('a download that does not match its checksum gives no file', async () => {
  const { fetch } = through(
    async (request) => new Response(rows.toUpperCase(), await serve(request)),
  );
  await expect(fetch()).rejects.toBeInstanceOf(DamagedDownloadError);
});
