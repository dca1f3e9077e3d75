import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { geoTiff } from '@/test-support/geotiff';
import { acceptedRun } from '@/test-support/magnetic-runs';
import { plainPicture } from '@/test-support/pictures';
import { logOf, mown, spaced } from '@/test-support/tracks';
import { testDatabaseUrl } from '@/test-support/postgres';
import { postJson, signInByMail } from '@/test-support/server';
import { startSite } from '@/test-support/site';
import { waitFor } from '@/test-support/wait';

// Columns: an admin; an operator who was given the mission; a client with whom the mission is shared, and one with whom it
// is not; a key that may read, one that may only report, one for another mission; nobody;
// a team that has been given a list of the mission; an operator of another mission.
// The finding in the table is a seed, on which only an admin decides.
// `ok` is any answer from beyond the guard: most calls have an empty body, which is then a 422.
const table = `
                                                    admin oper client other read report else nobody team outside
  GET    /api/v1/summary                            ok    ok   ok     ok    ok   403    ok   401    403  ok
  GET    /api/v1/results                            ok    ok   ok     ok    ok   403    ok   401    403  ok
  GET    /api/v1/results/export                     ok    ok   ok     ok    ok   403    ok   401    403  ok
  GET    /api/v1/revision                           ok    ok   ok     ok    ok   403    ok   401    403  ok
  GET    /api/v1/missions                           ok    ok   ok     ok    ok   403    ok   401    403  ok
  POST   /api/v1/boundaries                         ok    ok   403    403   403  403    403  401    403  ok
  POST   /api/v1/missions                           ok    ok   403    403   403  403    403  401    403  ok
  GET    /api/v1/mission-labels                     ok    ok   403    403   403  403    403  401    403  ok
  GET    /api/v1/missions/{id}                      ok    ok   ok     404   ok   403    404  401    404  404
  PATCH  /api/v1/missions/{id}                      ok    ok   403    404   403  403    404  401    404  404
  PUT    /api/v1/missions/{id}/published            ok    403  403    404   403  403    404  401    404  404
  DELETE /api/v1/missions/{id}/published            ok    403  403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/history              ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/clients              ok    403  403    404   403  403    404  401    404  404
  PUT    /api/v1/missions/{id}/clients/{personId}   ok    403  403    404   403  403    404  401    404  404
  DELETE /api/v1/missions/{id}/clients/{personId}   ok    403  403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/operators            ok    403  403    404   403  403    404  401    404  404
  PUT    /api/v1/missions/{id}/operators/{personId} ok    403  403    404   403  403    404  401    404  404
  DELETE /api/v1/missions/{id}/operators/{personId} ok    403  403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/approval             ok    403  403    404   403  403    404  401    404  404
  PUT    /api/v1/missions/{id}/approval             ok    403  403    404   403  403    404  401    404  404
  DELETE /api/v1/missions/{id}/approval             ok    403  403    404   403  403    404  401    404  404
  POST   /api/v1/example                            ok    ok   403    403   403  403    403  401    403  ok
  DELETE /api/v1/example                            ok    ok   403    403   403  403    403  401    403  404
  GET    /api/v1/missions/{id}/zones                ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/zones                ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/zones/{id}                         ok    ok   ok     404   ok   403    404  401    404  404
  PATCH  /api/v1/zones/{id}                         ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/zones/{id}                         ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/zones/{id}/radar                   ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/zones/{id}/scans                   ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/zones/{id}/scans/{scanId}          ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/zones/{id}/sign-off                ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/zones/{id}/sign-off                ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/detections           ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/detections           ok    ok   403    404   403  ok     404  401    404  404
  GET    /api/v1/missions/{id}/bounds               ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/detections/{id}                    ok    ok   ok     404   ok   403    404  401    404  404
  PATCH  /api/v1/detections/{id}                    ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/targets              ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/target-map           ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/target-reviews       ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/targets/{id}                       ok    ok   ok     404   ok   403    404  401    404  404
  PATCH  /api/v1/targets/{id}                       ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/targets/{id}/take-back             ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/targets/{id}/merge                 ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/targets/{id}/split                 ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/zones/{id}/targets-in-reach        ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/detections/{id}/photos             ok    ok   403    404   403  ok     404  401    404  404
  GET    /api/v1/detections/{id}/photos             ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/photos/{id}                        ok    ok   ok     404   ok   403    404  401    ok   404
  DELETE /api/v1/photos/{id}                        ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/missions/{id}/dig-lists            ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/missions/{id}/dig-lists/preview    ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/dig-lists            ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/dig-lists                          ok    ok   403    403   403  403    403  401    ok   ok
  GET    /api/v1/dig-lists/{id}                     ok    ok   403    404   403  403    404  401    ok   404
  POST   /api/v1/dig-lists/{id}/withdraw            ok    ok   403    404   403  403    404  401    403  404
  PUT    /api/v1/dig-lists/{id}/team/{personId}     ok    ok   403    404   403  403    404  401    403  404
  DELETE /api/v1/dig-lists/{id}/team/{personId}     ok    ok   403    404   403  403    404  401    403  404
  GET    /api/v1/teams                              ok    ok   403    403   403  403    403  401    403  ok
  POST   /api/v1/targets/{id}/findings              ok    ok   403    404   403  403    404  401    ok   404
  POST   /api/v1/dig-lists/{id}/findings            ok    ok   403    404   403  403    404  401    ok   404
  POST   /api/v1/missions/{id}/findings             ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/findings             ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/findings/{id}/decision             ok    403  403    404   403  403    404  401    403  404
  POST   /api/v1/findings/{id}/photos               ok    ok   403    404   403  403    404  401    ok   404
  GET    /api/v1/findings/{id}/photos/{photo}       ok    ok   ok     404   ok   403    404  401    ok   404
  GET    /api/v1/missions/{id}/digs                 ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/imports              ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/imports              ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/flights              ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/flights              ok    ok   403    404   403  ok     404  401    404  404
  POST   /api/v1/missions/{id}/logs                 ok    ok   403    404   403  ok     404  401    404  404
  POST   /api/v1/missions/{id}/identify             ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/flights/last-used                  ok    ok   403    403   403  403    403  401    403  ok
  GET    /api/v1/flights/{id}                       ok    ok   ok     404   ok   403    404  401    404  404
  PATCH  /api/v1/flights/{id}                       ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/flights/{id}                       ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/flights/{id}/results               ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/missions/{id}/imports/{importId}/waiver ok    ok   403    404   403  403    404  401    404  404
  PUT    /api/v1/flights/{id}/track                 ok    ok   403    404   403  ok     404  401    404  404
  GET    /api/v1/missions/{id}/layers               ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/layers               ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/layers/{id}                        ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/layers/{id}/tiles/{z}/{x}/{y}      ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/targets/{id}/pictures/{layerId}    ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/layers/{id}/detections             ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/layers/{id}/waiver                 ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/flights/{id}/magnetic-runs         ok    ok   403    404   403  ok     404  401    404  404
  GET    /api/v1/flights/{id}/magnetic-runs         ok    ok   ok     404   ok   ok     404  401    404  404
  GET    /api/v1/magnetic-runs/{id}                 ok    ok   ok     404   ok   ok     404  401    404  404
  GET    /api/v1/magnetic-runs/{id}/preview         ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/magnetic-runs/{id}/picks/{number}  ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/magnetic-runs/{id}/map             ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/magnetic-runs/{id}/accept          ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/targets/{id}/anomalies             ok    ok   ok     404   ok   403    404  401    404  404
  DELETE /api/v1/layers/{id}                        ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/zones/{id}/coverage                ok    ok   ok     404   ok   403    404  401    404  404
  PUT    /api/v1/zones/{id}/sensors                 ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/zones/{id}/exclusions              ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/zones/{id}/exclusions/{exclusionId} ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/coverage             ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/coverage/map         ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/gaps/export          ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/live/targets.geojson ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/live/zones.geojson   ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/live/gaps.geojson    ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/uploads              ok    ok   403    404   403  ok     404  401    404  404
  GET    /api/v1/missions/{id}/originals            ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/originals/{id}                     ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/flights/{id}/log                   ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/uploads/{id}                       ok    404  404    404   404  404    404  401    404  404
  PUT    /api/v1/uploads/{id}/parts/{part}          ok    404  404    404   404  404    404  401    404  404
  DELETE /api/v1/uploads/{id}                       ok    404  404    404   404  404    404  401    404  404
  GET    /api/v1/jobs                               ok    ok   ok     ok    ok   ok     ok   401    ok   ok
  GET    /api/v1/jobs/{id}                          ok    ok   404    404   404  404    404  401    404  404
  GET    /api/v1/jobs/{id}/file                     404   404  404    404   404  404    404  401    404  404
  POST   /api/v1/jobs/{id}/retry                    ok    ok   404    404   404  404    404  401    404  404
  DELETE /api/v1/jobs/{id}                          ok    ok   404    404   404  404    404  401    404  404
  POST   /api/v1/flights/{id}/detections            ok    ok   403    404   403  ok     404  401    404  404
  GET    /api/v1/ordnance-types                     ok    ok   403    403   403  403    403  401    403  ok
  PUT    /api/v1/ordnance-types                     ok    ok   403    403   403  403    403  401    403  ok
  PATCH  /api/v1/missions/{id}/imports/{importId}   ok    ok   403    404   403  403    404  401    404  404
  DELETE /api/v1/missions/{id}/imports/{importId}   ok    ok   403    404   403  403    404  401    404  404
  POST   /api/v1/missions/{id}/packs                ok    ok   403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/packs                ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/packs/{id}                         ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/packs/{id}/download                ok    ok   ok     404   ok   403    404  401    404  404
  GET    /api/v1/missions/{id}/export               ok    ok   ok     404   ok   403    404  401    404  404
  POST   /api/v1/missions/{id}/seeds                ok    403  403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/seeds                ok    403  403    404   403  403    404  401    404  404
  POST   /api/v1/missions/{id}/seeds/import         ok    403  403    404   403  403    404  401    404  404
  PATCH  /api/v1/missions/{id}/seeds/{seedId}       ok    403  403    404   403  403    404  401    404  404
  GET    /api/v1/missions/{id}/trial                ok    404  404    404   404  403    404  401    404  404
  GET    /api/v1/missions/{id}/trial/state          ok    ok   ok     404   ok   403    404  401    404  404
  PATCH  /api/v1/missions/{id}/trial                ok    403  403    404   403  403    404  401    404  404
  PUT    /api/v1/missions/{id}/trial/failures/{number}/resolution ok 403 403 404 403 403  404  401    404  404
  GET    /api/v1/findings/{id}/seed                 ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/missions/{id}/trial/reveal         ok    403  403    404   403  403    404  401    404  404
  DELETE /api/v1/missions/{id}/seeds/{seedId}       ok    403  403    404   403  403    404  401    404  404
  GET    /api/v1/dig-lists/{id}/export              ok    ok   403    404   403  403    404  401    ok   404
  GET    /api/v1/dig-lists/{id}/targets/{targetId}/pictures/{layerId} ok ok 403 404 403 403  404  401    ok   404
  POST   /api/v1/dig-lists/{id}/results             ok    ok   403    404   403  403    404  401    ok   404
  GET    /api/v1/site/company                       ok    403  403    403   403  403    403  401    403  403
  PATCH  /api/v1/site/company                       ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/site/text                          ok    403  403    403   403  403    403  401    403  403
  PATCH  /api/v1/site/text                          ok    403  403    403   403  403    403  401    403  403
  PUT    /api/v1/site/preview                       ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/site/pictures                      ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/site/posts                         ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/site/posts                         ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/site/posts/{slug}                  ok    403  403    403   403  403    403  401    403  403
  PATCH  /api/v1/site/posts/{slug}                  ok    403  403    403   403  403    403  401    403  403
  DELETE /api/v1/site/posts/{slug}                  ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/site/zones                         ok    403  403    403   403  403    403  401    403  403
  PUT    /api/v1/site/zones                         ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/site/history                       ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/site/restore                       ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/keys                               ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/keys                               ok    403  403    403   403  403    403  401    403  403
  DELETE /api/v1/keys/{id}                          ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/heartbeat                          403   403  403    403   ok   ok     ok   401    403  403
  GET    /api/v1/people                             ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/people                             ok    403  403    403   403  403    403  401    403  403
  PATCH  /api/v1/people/{id}                        ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/people/{id}/resend                 ok    403  403    403   403  403    403  401    403  403
  DELETE /api/v1/people/{id}                        ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/list-holders                       ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/lost-phones                        ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/audit                              ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/enquiries                          ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/enquiries/export                   ok    403  403    403   403  403    403  401    403  403
  GET    /api/v1/enquiries/{reference}              ok    403  403    403   403  403    403  401    403  403
  PATCH  /api/v1/enquiries/{reference}              ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/enquiries/{reference}/decision     ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/enquiries/{reference}/mission      ok    403  403    403   403  403    403  401    403  403
  POST   /api/v1/enquiries/{reference}/resend       ok    403  403    403   403  403    403  401    403  403
  DELETE /api/v1/enquiries/{reference}              ok    403  403    403   403  403    403  401    403  403
  GET    /api/cron/mail                             401   401  401    401   401  401    401  401    401  401
  GET    /field                                     ok    ok   ok     ok    ok   ok     ok   ok     ok   ok
  GET    /dashboard                                 ok    ok   ok     ok    ok   ok     ok   ok     307  ok
  GET    /dashboard/missions/{id}                   ok    ok   ok     404   307  307    307  307    307  404
  GET    /dashboard/missions/{id}/import            ok    ok   404    404   307  307    307  307    307  404
  GET    /dashboard/missions/{id}/report            ok    ok   ok     404   307  307    307  307    307  404
  GET    /dashboard/missions/{id}/trial             ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/dig-lists/{id}/sheet            ok    ok   404    404   307  307    307  307    ok   404
  GET    /dashboard/results                         ok    ok   ok     ok    307  307    307  307    307  ok
  GET    /dashboard/enquiries                       ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site                            ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site/text                       ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site/news                       ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site/news/{slug}                ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site/new-post                   ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site/risk-map                   ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/site/preview/{page}             ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/people                          ok    404  404    404   307  307    307  307    307  404
  GET    /dashboard/{...rest}                       404   404  404    404   404  404    404  404    307  404
`;

/** What anyone may reach, besides the public site. It holds no private record. */
const open =
  /^\/(sign-in|share|media|field\/manifest|api\/(contact|health|receipts|auth\/(link|confirm|code|session|sign-out)|v1\/\{))/;
const publicActions = ['components/contact/send-without-script.ts'];

const [actors, ...rows] = table
  .trim()
  .split('\n')
  .map((line) => line.trim().split(/ +/));
const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);

const PLACE = 'Hidden place';
const ENQUIRER = 'Hidden enquirer';

const quickest = testDatabaseUrl ? 'postgres' : 'embedded';
for (const kind of process.env.BOTH_DATABASES ? ['embedded', 'postgres'] : [quickest]) {
  test.describe(`who may do what (${kind})`, () => {
    test.skip(kind === 'postgres' && !testDatabaseUrl, 'TEST_DATABASE_URL is not set');
    const credentials: Record<string, Record<string, string>> = { nobody: {} };
    let url: string;
    const ids: Record<string, string> = {};
    let tearDown: () => Promise<unknown>;

    async function api(method: string, path: string, body?: unknown) {
      const text = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
      const init = { method, headers: credentials.admin, body: text };
      const response = await fetch(`${url}/api/v1${path}`, init);
      expect(response.ok, `${method} ${path}`).toBe(true);
      return response.status === 204 ? undefined : response.json();
    }
    async function newJob(mission: string) {
      const headers = { ...credentials.admin, prefer: 'respond-async' };
      const init = { method: 'POST', headers, body: 'lat,lon\n43.1,31.1\n' };
      return (await (await fetch(`${url}/api/v1/missions/${mission}/imports`, init)).json()).id;
    }
    const invite = (role: string) =>
      api('POST', '/people', { email: `${randomUUID()}@example.com`, role });
    const plan = (location: string) => api('POST', '/missions', { location, lat: 43, lon: 31 });

    /** Records of every kind but packs, by their parameter's name, or the word that comes before it. */
    async function newRecords(): Promise<Record<string, string>> {
      const { id } = await plan(PLACE);
      const mission = `/missions/${id}`;
      await api('PUT', `${mission}/clients/${ids.client}`);
      await api('PUT', `${mission}/operators/${ids.oper}`);
      const ring = JSON.parse('[[31,43],[31.01,43],[31.01,43.01],[31,43]]');
      const geometry = { type: 'Polygon', coordinates: [ring] };
      const zone = `/zones/${(await api('POST', `${mission}/zones`, { geometry })).id}`;
      const [startedAt, endedAt] = ['2020-01-01T08:00:00Z', '2020-01-01T09:00:00Z'];
      await api('POST', `${zone}/scans`, { startedAt, endedAt, share: 1 });
      await api('POST', `${mission}/imports?filename=a.csv`, 'lat,lon\n43.1,31.1\n');
      await api('POST', `${mission}/seeds`, [{ ref: 'S1', lat: 43.2, lon: 31.2 }]);
      const enquiry = { name: ENQUIRER, email: `${randomUUID()}@example.com`, message: 'Hello' };
      const { id: zones, scans } = await api('GET', zone);
      const person = (await invite('client')).id;
      const [detection] = (await api('GET', `${mission}/detections`)).items;
      const flight = { sensor: 'camera', swathM: 10, accuracyM: 1 };
      const picture = await plainPicture(8, 8).png().toBuffer();
      const photos = (await api('POST', `/detections/${detection.id}/photos`, picture)).id;
      const lists = (await api('POST', `${mission}/dig-lists`, { targets: [detection.targetId] }))
        .id;
      await api('PUT', `/dig-lists/${lists}/team/${ids.team}`);
      const seed = { id: randomUUID(), outcome: 'seed' };
      await api('POST', `/targets/${detection.targetId}/findings`, seed);
      const en = { title: 'Draft', summary: '', body: '' };
      const post = { slug: randomUUID(), kind: 'news', published: false, en };
      return {
        lists,
        slug: (await api('POST', '/site/posts', post)).slug,
        team: ids.team,
        findings: seed.id,
        photo: (await api('POST', `/findings/${seed.id}/photos`, picture)).photo,
        missions: id,
        zones,
        scans: scans[0].id,
        detections: detection.id,
        targets: detection.targetId,
        photos,
        imports: (await api('GET', `${mission}/imports`)).items[0].id,
        flights: (await api('POST', `${mission}/flights`, flight)).id,
        exclusions: (await api('POST', `${zone}/exclusions`, { geometry, reason: 'Pond' })).id,
        uploads: (await api('POST', `${mission}/uploads`, { sizeBytes: 2 })).id,
        parts: '1',
        picks: '1',
        originals: (await api('GET', `${mission}/originals`)).items[0].id,
        seeds: (await api('GET', `${mission}/seeds`)).items[0].id,
        failures: '1',
        keys: (await api('POST', '/keys', { name: 'Spare', missions: null })).id,
        people: person,
        clients: person,
        operators: (await invite('operator')).id,
        enquiries: (await (await postJson(`${url}/api/contact`, enquiry)).json()).reference,
        dashboard: 'unknown',
        preview: 'about',
      };
    }

    test.beforeAll(async () => {
      const { mail, cookie, ...site } = await startSite({ embedded: kind === 'embedded' });
      ({ url, stop: tearDown } = site);

      credentials.admin = { cookie };
      const roles = {
        oper: 'operator',
        outside: 'operator',
        team: 'team',
        other: 'client',
        client: 'client',
      };
      for (const [actor, role] of Object.entries(roles)) {
        const { id, email } = await invite(role);
        credentials[actor] = { cookie: await signInByMail(url, mail, email) };
        ids[actor] = id;
      }
      const elsewhere = { canRead: true, missions: [(await plan('Elsewhere')).id] };
      await api('PUT', `/missions/${elsewhere.missions[0]}/operators/${ids.outside}`);
      const grants = { read: { canRead: true }, report: {}, else: elsewhere };
      for (const [name, grant] of Object.entries(grants)) {
        const { key } = await api('POST', '/keys', { name, missions: null, ...grant });
        credentials[name] = { authorization: `Bearer ${key}` };
      }
    });
    test.afterAll(() => tearDown());

    test('the table has every private endpoint, page and route, and no action is private', async () => {
      const { paths } = await (await fetch(`${url}/api/v1/openapi.json`)).json();
      const endpoints = Object.entries<object>(paths).flatMap(([path, methods]) =>
        Object.entries(methods)
          .filter(([, { security }]) => security?.length !== 0)
          .map(([method]) => `${method.toUpperCase()} /api/v1${path}`),
      );
      const others = filesUnder('app')
        .filter((file) => /\/(page|route)\.tsx?$/.test(file) && !file.includes('/(site)/'))
        .map((file) => file.replace(/^app(\/\[locale\])?|\/\(\w+\)|\/[^/]+$/g, ''))
        .map((path) => path.replace(/\[(.+?)\]/g, '{$1}'))
        .filter((path) => !open.test(path));
      expect(rows.map(([method, path]) => `${method} ${path}`).sort()).toEqual(
        [...endpoints, ...others.map((path) => `GET ${path}`)].sort(),
      );

      const sources = ['app', 'components', 'lib'].flatMap(filesUnder);
      const hasAction = (file: string) =>
        /\.tsx?$/.test(file) && readFileSync(file, 'utf8').includes("'use server'");
      expect(sources.filter(hasAction)).toEqual(publicActions);
    });

    test('each gets the answer in the table, and a refusal tells nothing', async () => {
      test.slow();
      let records = await newRecords();
      // Playwright reports each `expect` as a step, which for thousands costs more than the calls.
      const faults: string[] = [];
      for (const [method, template, ...expected] of rows) {
        // A pack is slow to make, so it is made only for what can show one.
        if (/\/packs|^\/dashboard/.test(template))
          records.packs ??= (await api('POST', `/missions/${records.missions}/packs`)).id;
        if (template.includes('/magnetic-runs/'))
          records.runs ??= await acceptedRun(api, records.missions, { lat: 43.11, lon: 31.11 });
        if (template.endsWith('/log')) {
          const log = logOf({ lat: 43, lon: 31 }, mown(50, spaced(2, 10)));
          await api('PUT', `/flights/${records.flights}/track`, log);
        }
        async function call(headers: Record<string, string>, prefix = '') {
          if (template.includes('/jobs/')) records.jobs ??= await newJob(records.missions);
          if (/\/(layers|pictures)\//.test(template)) {
            const mosaic = geoTiff({ corner: { lat: 43.10002, lon: 31.09997 } });
            const adding = `/missions/${records.missions}/layers?filename=a.tif`;
            records.layerId = records.layers ??= (await api('POST', adding, mosaic)).id;
            const isReady = async () =>
              (await api('GET', `/layers/${records.layers}`)).state === 'READY';
            await waitFor('the layer', isReady, 60_000);
          }
          const path = template
            .replace('{z}/{x}/{y}', '0/0/0')
            .replace(/(\w+)\/\{(.+?)\}/g, (_, of, name) => `${of}/${records[name] ?? records[of]}`);
          const body = method === 'GET' ? undefined : '{}';
          const init = { method, headers, body, redirect: 'manual' } as const;
          const response = await fetch(url + prefix + path, init);
          const passed = response.ok || [409, 422].includes(response.status);
          return { outcome: passed ? 'ok' : String(response.status), text: await response.text() };
        }
        if (method !== 'GET') {
          const foreign = await call({ ...credentials.admin, origin: 'https://other.example' });
          if (!foreign.text.includes('cross-origin'))
            faults.push(`${method} ${template} is open to another origin`);
        }
        for (const prefix of template.startsWith('/api') ? [''] : ['', '/uk']) {
          for (const [column, actor] of actors.entries()) {
            const removesExample = method === 'DELETE' && template.endsWith('/example');
            if (removesExample) await postJson(`${url}/api/v1/example`, {}, credentials.oper);
            const { outcome, text } = await call(credentials[actor], prefix);
            const where = `${method} ${prefix}${template} as ${actor}`;
            if (outcome !== expected[column])
              faults.push(`${where}: ${outcome}, not ${expected[column]}`);
            const isOutsider =
              outcome !== 'ok' || ['other', 'else', 'report', 'nobody', 'outside'].includes(actor);
            if (isOutsider && text.includes(PLACE)) faults.push(`${where} shows the mission`);
            if (actor !== 'admin' && text.includes(ENQUIRER))
              faults.push(`${where} shows an enquiry`);
            const isEnd = method === 'DELETE' || template.endsWith('/withdraw');
            if (isEnd && outcome === 'ok') records = await newRecords();
          }
        }
      }
      expect(faults).toEqual([]);
    });
  });
}
