import { beforeAll, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { actorForKey, createKey } from '@/lib/access/sensor-keys';
import { database } from '@/lib/db';
import { pictures } from '@/lib/db/schema/photos';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { plainPicture } from '@/test-support/pictures';
import { refusal } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { addPhoto, listPhotos, photoFile, removePhoto } from './photos';

describeOnOneDatabase('photos', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const send = (actor, id, body) =>
    addPhoto(actor, id, {}, new Request('http://localhost', { method: 'POST', body }));
  const served = async (...args) => Buffer.from(await (await photoFile(...args)).arrayBuffer());

  test('a photo is served upright, without its metadata, to those who may read its mission', async () => {
    const field = await planTargets(admin);
    const [id] = await field.add(field.at(0, 0));
    const sideways = await plainPicture(1200, 800)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Make: 'Secret camera' }, IFD3: { GPSLatitude: '49/1 18/1 0/1' } })
      .jpeg()
      .toBuffer();
    const photo = await send(admin, id, sideways);
    expect(photo).toMatchObject({ width: 800, height: 1200 });
    expect(await send(admin, id, sideways)).toEqual(photo);
    expect((await field.targets())[0].detections[0].photoIds).toEqual([photo.id]);

    const client = await createPerson('client');
    expect((await refusal(photoFile(client, photo.id))).status).toBe(404);
    await setShared(admin, field.id, client.id, true);
    for (const [size, height] of Object.entries({ full: 1200, thumbnail: 480 })) {
      const bytes = await served(client, photo.id, { size });
      const { exif, ...rest } = await sharp(bytes).metadata();
      expect([exif, rest.height, bytes.includes('Secret')]).toEqual([undefined, height, false]);
    }
    expect((await refusal(removePhoto(client, photo.id, {}))).status).toBe(403);
    await removePhoto(admin, photo.id, {});
    expect(await listPhotos(admin, id)).toEqual([]);
    expect(await (await database()).$count(pictures)).toBe(0);
  });

  test('anything but a whole JPEG, PNG or WebP within the limits is refused with its cause', async () => {
    const field = await planTargets(admin);
    const [id] = await field.add(field.at(0, 0));
    for (const format of ['png', 'webp'])
      await send(admin, id, await plainPicture(40, 30).toFormat(format).toBuffer());
    const jpeg = await plainPicture(900, 900).jpeg().toBuffer();
    // Only its header is read, so a small picture can claim the size.
    const heavy = await plainPicture(8, 8)
      .toColourspace('cmyk')
      .jpeg({ progressive: true })
      .toBuffer();
    heavy.writeUInt32BE(8000 * 0x10001, heavy.lastIndexOf('ffc20014', undefined, 'hex') + 5);
    const cases = [
      [heavy, 413, 'too much memory'],
      ['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 422, 'not a JPEG'],
      ['', 422, 'not a JPEG'],
      [jpeg.subarray(0, jpeg.length / 2), 422, 'cut short'],
      [await plainPicture(8100, 8000).jpeg({ quality: 1 }).toBuffer(), 413, '64 megapixels'],
      [Buffer.alloc(26 * 1024 * 1024), 413, '25 MB'],
    ];
    for (const [body, status, words] of cases)
      expect(await refusal(send(admin, id, body))).toMatchObject({
        status,
        message: expect.stringContaining(words),
      });
    expect(await listPhotos(admin, id)).toHaveLength(2);
  });

  test("an undo takes a sensor's photos with their detections, but never a person's", async () => {
    const field = await planTargets(admin);
    const key = await actorForKey((await createKey(admin, { name: 'Drone', missions: null })).key);
    const imports = [await field.importRows({ a: [0, 0] }), await field.importRows({ b: [9, 0] })];
    const [a, b] = (await field.targets()).map(({ detections }) => detections[0].id);
    const png = await plainPicture(20, 20).png().toBuffer();
    const [sensors, persons] = [await send(key, a, png), await send(admin, b, png)];

    await undoImport(admin, field.id, imports[0]);
    expect((await refusal(photoFile(admin, sensors.id))).status).toBe(404);
    expect((await refusal(undoImport(admin, field.id, imports[1]))).status).toBe(409);
    expect((await served(admin, persons.id)).length).toBeGreaterThan(0);
  });

  async function importZip(field, files) {
    const entries = Object.entries(files).map(([path, body]) => [path, Buffer.from(body)]);
    const request = new Request('http://localhost', {
      method: 'POST',
      body: zipSync(Object.fromEntries(entries)),
    });
    return importFile(admin, field.id, { filename: 'day.zip' }, request);
  }
  const widthsOf = async (field, ref) =>
    (await listPhotos(admin, (await field.holding(ref)).detections[0].id)).map(
      ({ width }) => width,
    );
  const wide = (width) => plainPicture(width, 10).png().toBuffer();

  test("a zip's rows get the photos that they name, and those that cannot be had are reported", async () => {
    const field = await planTargets(admin);
    const named = {
      a: 'C:\\Survey\\day 1\\IMG 1.JPG',
      b: 'day 2/IMG 1.jpg; Ґрунт.png',
      twice: 'IMG 1.jpg',
      lost: 'gone.webp',
      broken: 'cut.png',
      web: 'https://example.org/a.png',
    };
    const lines = Object.entries(named).map(([ref, photo], n) =>
      [ref, ...Object.values(field.at(n, 0)), `"${photo}"`].join(),
    );
    const list = { 'list.csv': ['ref,lat,lon,photo', ...lines].join('\n') };
    const files = {
      ...list,
      'day 1/img 1.jpg': await wide(11),
      'day 2/img 1.jpg': await wide(12),
      ['Ґрунт.png'.normalize('NFD')]: await wide(13),
      'cut.png': (await wide(14)).subarray(0, 50),
      'logo.png': await wide(15),
    };
    const first = await importZip(field, list);
    expect(first).toMatchObject({ detections: 6, photos: 0, missingPhotoCount: 6 });

    const second = await importZip(field, files);
    expect(second.missingPhotos.map(({ ref, reason }) => [ref, reason.phrase])).toEqual([
      ['twice', 'photos.ambiguous'],
      ['lost', 'photos.missing'],
      ['broken', 'photos.damaged'],
    ]);
    expect(second).toMatchObject({ repeats: 6, photos: 3, ignored: [{ at: 'logo.png' }] });
    const third = await importZip(field, files);
    await undoImport(admin, field.id, second.id);
    expect([await widthsOf(field, 'a'), await widthsOf(field, 'b')]).toEqual([[11], [12, 13]]);
    await undoImport(admin, field.id, third.id);
    expect(await widthsOf(field, 'b')).toEqual([]);
  });

  test("a KMZ's placemarks get the pictures in their descriptions", async () => {
    const field = await planTargets(admin);
    const placemarks = Object.entries({
      plain: '<img style="max-width:500px" src="files/one%20mine.png">',
      tabled: '<table><tr><td>Depth</td><td>1</td></tr></table><img src="files/two.png"/>',
    }).map(([name, html], n) => {
      const { lat, lon } = field.at(n, 0);
      return `<Placemark><name>${name}</name><description><![CDATA[${html}]]></description><Point><coordinates>${lon},${lat}</coordinates></Point></Placemark>`;
    });
    await importZip(field, {
      'doc.kml': `<kml><Document>${placemarks.join('')}</Document></kml>`,
      'files/one mine.png': await wide(21),
      'files/two.png': await wide(22),
    });
    expect([await widthsOf(field, 'plain'), await widthsOf(field, 'tabled')]).toEqual([[21], [22]]);
  });
});
