import { beforeAll, expect, test } from '@jest/globals';
import { actorForKey, createKey } from '@/lib/access/sensor-keys';
import { changeMission } from '@/lib/survey/change';
import { chooseCategory, listOrdnanceTypes } from '@/lib/survey/features/detections/ordnance-types';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { withdrawDetections } from '@/lib/survey/features/flights/edit';
import { getFlight } from '@/lib/survey/features/flights/read';
import { getMission } from '@/lib/survey/features/missions/read';
import { listZones } from '@/lib/survey/features/zones/read';
import { requireFlight } from '@/lib/survey/store/permissions';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planImports } from '@/test-support/imports';
import { refusal } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { listImports } from './stored';

describeOnOneDatabase("a flight's detections", () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const hasResults = async (flight) => (await getFlight(admin, flight)).resultsAt !== null;
  const flightsOf = async (survey) => (await survey.items()).map(({ flightId }) => flightId);
  async function withdraw(id) {
    const flight = await requireFlight(admin, id, 'change');
    return changeMission(admin, flight, (change) => withdrawDetections(change, flight));
  }

  test('are repeats within the flight, and new evidence in another', async () => {
    const survey = await planImports(admin);
    const [one, two] = [await survey.addFlight(), await survey.addFlight()];
    const row = { ...survey.at(0, 0), ref: 'T-1' };
    expect(await survey.store([row], { flight: one })).toMatchObject({ flightId: one, repeats: 0 });
    expect(await survey.store([row], { flight: one })).toMatchObject({ detections: 0, repeats: 1 });
    expect(await survey.send(one, [row])).toMatchObject({ added: 0, repeats: 1 });
    expect(await survey.send(two, [row, row])).toMatchObject({ added: 1, repeats: 1 });
    expect(await survey.store([row, row])).toMatchObject({ detections: 0, repeats: 2 });
    expect(await flightsOf(survey)).toEqual([one, two]);
  });

  test('are warned of when another flight has the same, with or without refs', async () => {
    const survey = await planImports(admin);
    const [one, two] = [await survey.addFlight(), await survey.addFlight()];
    const rows = [{ ...survey.at(0, 0), ref: 'T-1' }, survey.at(1, 1)];
    await survey.store(rows, { flight: one });
    const warned = async (flight, given) =>
      (await survey.store(given, { flight, dryRun: true })).warnings.inOtherFlights;
    expect(await warned(two, [...rows, survey.at(2, 2)])).toEqual([{ flightId: one, count: 2 }]);
    expect(await warned(two, [{ ...survey.at(2, 2), ref: 'T-1' }])).toEqual([]);
    expect(await warned(one, rows)).toEqual([]);
  });

  test('a key sends them for its own missions, and an empty list is a result', async () => {
    const [survey, other] = [await planImports(admin), await planImports(admin)];
    const [flight, foreign] = [await survey.addFlight(), await other.addFlight()];
    const made = await createKey(admin, { name: 'Drone', missions: [survey.id] });
    const key = await actorForKey(made.key);
    expect((await refusal(reportFlightDetections(key, flight, [{ lat: 0 }]))).status).toBe(422);
    expect(await hasResults(flight)).toBe(false);
    expect(await reportFlightDetections(key, flight, [])).toEqual({
      added: 0,
      repeats: 0,
      ids: [],
    });
    expect(await hasResults(flight)).toBe(true);
    expect((await refusal(reportFlightDetections(key, foreign, []))).status).toBe(404);
    expect((await refusal(survey.store([survey.at(0, 0)], { flight: foreign }))).message).toBe(
      `${foreign} is a flight of ${other.id}. Choose one of this mission’s flights.`,
    );
  });

  test('a preview or a file of zones is no result, and undoing the last file takes the result back', async () => {
    const { at, box, store, undo, addFlight } = await planImports(admin);
    const flight = await addFlight();
    await store([at(0, 0)], { flight, dryRun: true });
    await store([], { flight, zones: [{ geometry: box(0, 0, 1, 1) }] });
    expect(await hasResults(flight)).toBe(false);
    const files = [await store([at(0, 0)], { flight }), await store([at(1, 1)], { flight })];
    await undo(files[0]);
    expect(await hasResults(flight)).toBe(true);
    await undo(files[1]);
    expect(await hasResults(flight)).toBe(false);
  });

  test("the ordnance model is a field on the flight's route and on the mission's", async () => {
    const { at, add, send, store, items, addFlight } = await planImports(admin);
    const item = { ...at(0, 0), ordnanceModel: 'TM-62M', model: 'yolo', flight: 3 };
    await send(await addFlight(), [item]);
    await add(item);
    await store([{ ...at(1, 1), ordnanceModel: 'PMN-2', positionErrorM: 4.5 }]);
    expect(
      (await items()).map((one) => [one.ordnanceModel, one.positionErrorM, one.attributes]),
    ).toEqual([
      ['TM-62M', null, { model: 'yolo', flight: 3 }],
      ['TM-62M', null, { model: 'yolo', flight: 3 }],
      ['PMN-2', 4.5, {}],
    ]);
  });

  test('an unknown type is listed once, and the category given to it is remembered', async () => {
    const { at, send, store, items, addFlight } = await planImports(admin);
    const rows = [
      { ...at(0, 0), ordnanceModel: 'OZM-72' },
      { ...at(1, 0), ordnanceModel: 'ozm 72' },
      { ...at(2, 0), ordnanceModel: 'OZM-72', category: 'booby-trap' },
    ];
    expect((await store(rows, { dryRun: true })).unknownTypes).toEqual([
      { model: 'OZM-72', count: 2, category: null },
    ]);
    await chooseCategory(admin, { model: 'OZM-72', category: 'mine' });
    await store(rows);
    await send(await addFlight(), [{ ...at(3, 0), ordnanceModel: 'OZM72' }]);
    const categories = (await items()).map(({ category }) => category);
    expect(categories).toEqual(['mine', 'mine', 'booby-trap', 'mine']);

    await chooseCategory(admin, { model: 'ozm-72', category: 'other' });
    expect(await store(rows)).toMatchObject({ detections: 0, repeats: 3, differenceCount: 2 });
    await chooseCategory(admin, { model: 'OZM 72', category: null });
    expect(await listOrdnanceTypes(admin)).toEqual([]);
  });

  test('an earlier import is given to a flight with its reviews, once', async () => {
    const survey = await planImports(admin);
    const [flight, other] = [await survey.addFlight(), await survey.addFlight()];
    const rows = [{ ...survey.at(0, 0), ref: 'A' }, survey.at(1, 1)];
    const file = await survey.store(rows);
    const [{ id }] = await survey.items();
    await reviewTargetOf(admin, id, { status: 'CONFIRMED' });
    expect((await survey.store(rows, { flight, dryRun: true })).warnings.withoutFlight).toBe(1);

    await survey.give(file, flight);
    await survey.give(file, flight);
    expect(await survey.items()).toMatchObject([
      { id, status: 'CONFIRMED', flightId: flight },
      { flightId: flight },
    ]);
    expect(await hasResults(flight)).toBe(true);
    expect(await listImports(admin, survey.id)).toMatchObject([{ flightId: flight }]);
    expect(await survey.store(rows, { flight })).toMatchObject({ detections: 0, repeats: 2 });
    expect((await refusal(survey.give(file, other))).status).toBe(409);
  });

  test('two imports that shared a detection each have one when given to two flights', async () => {
    const survey = await planImports(admin);
    const [one, two] = [await survey.addFlight(), await survey.addFlight()];
    const row = { ...survey.at(0, 0), ref: '1' };
    const first = await survey.store([{ ...row, depthM: 1 }]);
    const second = await survey.store([{ ...row, depthM: 2 }]);
    await survey.give(first, one);
    await survey.give(second, two);
    expect(await survey.items()).toMatchObject([
      { flightId: one, depthM: 1 },
      { flightId: two, depthM: 2 },
    ]);
    await survey.undo(first);
    expect(await flightsOf(survey)).toEqual([two]);
  });

  test('an import is not given to a flight that has its rows already', async () => {
    const { at, store, give, addFlight } = await planImports(admin);
    const flight = await addFlight();
    const file = await store([at(0, 0)]);
    await store([at(0, 0)], { flight });
    expect((await refusal(give(file, flight))).message).toContain('would then count twice');
  });

  test('a detection leaves its flight when the import that put it there is undone', async () => {
    const survey = await planImports(admin);
    const flight = await survey.addFlight();
    const row = { ...survey.at(0, 0), ref: 'A' };
    await survey.add(row);
    const file = await survey.store([row]);
    await survey.give(file, flight);
    expect(await flightsOf(survey)).toEqual([flight]);
    await survey.undo(file);
    expect([await flightsOf(survey), await hasResults(flight)]).toEqual([[null], false]);
  });

  test('withdrawing keeps zones and what was also reported without a flight', async () => {
    const survey = await planImports(admin);
    const flight = await survey.addFlight();
    const [a, b, c, d] = ['A', 'B', 'C', 'D'].map((ref, x) => ({ ...survey.at(x, 0), ref }));
    await survey.store([a, b], { flight, zones: [{ geometry: survey.box(-1, -1, 9, 1) }] });
    await survey.send(flight, [a, { ...c, notes: 'From the flight' }, d]);
    await survey.store([b]);
    await survey.add(c);

    expect(await withdraw(flight)).toBe(2);
    expect(await survey.items()).toMatchObject([
      { ref: 'B', flightId: null },
      { ref: 'C', flightId: null, notes: null },
    ]);
    expect(await listZones(admin, survey.id)).toMatchObject([{ status: 'THREAT' }]);
    expect((await getMission(admin, survey.id)).threats).toBe(2);
  });

  test('they cannot be withdrawn once one was reviewed', async () => {
    const { at, send, items, addFlight } = await planImports(admin);
    const flight = await addFlight();
    const { ids } = await send(flight, [at(0, 0), at(1, 1)]);
    await reviewTargetOf(admin, ids[0], { status: 'DISMISSED' });
    expect((await refusal(withdraw(flight))).status).toBe(409);
    expect(await items()).toHaveLength(2);
  });
});
