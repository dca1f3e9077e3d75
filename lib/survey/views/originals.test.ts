import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import { createFlight } from '@/lib/survey/features/flights/create';
import { withdrawFlight } from '@/lib/survey/features/flights/edit';
import { putTrack } from '@/lib/survey/features/flights/track';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { importSeeds } from '@/lib/survey/features/trials/import-seeds';
import { getUpload, startUpload, storePart } from '@/lib/survey/features/uploads/parts';
import { receiveFile } from '@/lib/survey/features/uploads/sent-file';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest } from '@/test-support/flights';
import { planSurvey, refusal } from '@/test-support/survey';
import { logOf, mown } from '@/test-support/tracks';
import { downloadLog, downloadOriginal, listOriginals } from './originals';

const get = new Request('http://localhost/');
const bytesIn = async (response) => Buffer.from(await response.arrayBuffer());
const csvAt = ({ origin }) => `lat,lon\r\n${origin.lat},${origin.lon}\r\n`;

describeOnOneDatabase('original files', () => {
  let admin, operator;
  beforeAll(async () => {
    [admin, operator] = [await createPerson('admin'), await createPerson('operator')];
  });

  test('an import is kept as sent, once, even if undone, and a preview or refusal is not', async () => {
    const survey = await planSurvey(admin);
    const file = gzipSync(csvAt(survey));
    const send = (query, body = file) =>
      importFile(operator, survey.id, query, fileRequest(body), { key: 'k', fingerprint: 'f' });
    await send({ dryRun: 'true' });
    await refusal(send({}, Buffer.from('a,b\nc,d\n')));
    expect(await listOriginals(operator, survey.id)).toEqual([]);

    const { id } = await send({ filename: 'finds.html' });
    await send({ filename: 'finds.html' });
    await undoImport(operator, survey.id, id);
    const kept = await listOriginals(operator, survey.id);
    expect(kept).toMatchObject([{ kind: 'import', importId: id, sentBy: operator.email }]);
    const download = await downloadOriginal(operator, kept[0].id, get);
    expect(Object.fromEntries(download.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment; filename="finds.html"',
    });
    expect(await bytesIn(download)).toEqual(file);
  });

  test('a flight gives its newest log, and every one outlasts its withdrawal', async () => {
    const survey = await planSurvey(admin);
    const { id } = await createFlight(admin, survey.id, {
      sensor: 'camera',
      swathM: 4,
      accuracyM: 1,
    });
    expect((await refusal(downloadLog(operator, id, get))).status).toBe(404);
    const [first, second] = [20, 30].map((length) => logOf(survey.origin, mown(length, [0, 4])));
    for (const log of [first, second, second, first]) {
      await putTrack(operator, id, {}, fileRequest(log));
      expect(await (await downloadLog(operator, id, get)).text()).toBe(log);
    }
    await withdrawFlight(admin, id, { note: 'Another field' });
    const kept = await listOriginals(operator, survey.id);
    expect(kept.map(({ flightId }) => flightId)).toEqual([id, id, id]);
  });

  test('a seed file is kept once, and does not exist for an operator', async () => {
    const survey = await planSurvey(admin);
    const send = () =>
      importSeeds(admin, survey.id, { filename: 's.csv' }, fileRequest(csvAt(survey)));
    await send();
    await send();
    const kept = await listOriginals(admin, survey.id);
    expect(kept).toMatchObject([{ kind: 'seeds', filename: 's.csv' }]);
    expect(await listOriginals(operator, survey.id)).toEqual([]);
    expect((await refusal(downloadOriginal(operator, kept[0].id, get))).status).toBe(404);
  });

  test('a part that travels gzipped is kept unpacked, and one that unpacks too far is refused', async () => {
    const survey = await planSurvey(admin);
    const csv = csvAt(survey);
    const { id } = await startUpload(admin, survey.id, { sizeBytes: csv.length });
    const put = (text) => storePart(admin, id, '1', fileRequest(gzipSync(text)), { gzip: 'true' });
    expect((await refusal(put(csv.repeat(1000)))).status).toBe(422);
    expect((await getUpload(admin, id)).arrived).toEqual([]);
    await put(csv);
    await importFile(admin, survey.id, { upload: id }, fileRequest());
    const [{ id: original, sha256 }] = await listOriginals(admin, survey.id);
    expect((await getUpload(admin, id)).arrived).toEqual([{ part: 1, sha256 }]);
    expect(await (await downloadOriginal(admin, original, get)).text()).toBe(csv);
  });

  test('a body with no end is refused at its limit', async () => {
    const body = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1000)) });
    const request = new Request('http://localhost/', { method: 'POST', body, duplex: 'half' });
    const limit = { bytes: 5000, refusal: () => new Error('Too large') };
    await expect(receiveFile(admin, request, undefined, limit)).rejects.toThrow('Too large');
  });
});
