// The review, the dig list and the findings, judged by the console's own rule.
import { settle, type EffectiveFinding } from '@/lib/analysis/findings/settle';
import { isCopyOf } from '@/lib/formats/dig/item-position';
import { distanceM } from '@/lib/geo/geodesic';
import { placeOf } from '@/lib/records/finding-facts';
import { idNumber } from '@/lib/records/ids';
import type { Finding } from '@/lib/records/schemas/finding';
import { isOpen } from '@/lib/records/vocabulary';
import { cast, ids, moments } from './cast';
import { positionOf } from './ground';
import { kinds } from './objects';
import { withStatus, type ExampleTarget } from './survey';

type Written = Pick<Finding, 'outcome' | 'category' | 'model' | 'depthM' | 'lat' | 'lon'>;

export interface Digs {
  /** Every target as it now stands. */
  targets: ExampleTarget[];
  /** The targets of the dig list, in its order, as they were when it was issued. */
  listed: ExampleTarget[];
  findings: Omit<Finding, 'decision'>[];
}

/** What the team wrote about a target, if it has been there. */
export function writtenFor(
  target: Pick<ExampleTarget, 'object' | 'lat' | 'lon'>,
): Written | undefined {
  const { outcome, kind, at, depthM = 0 } = target.object;
  if (!outcome) return undefined;
  if (outcome === 'nothing') return { outcome, ...kinds[kind], lat: null, lon: null, depthM: null };
  // A dig sheet's positions are kept to six decimals.
  const { lat, lon } = positionOf(at);
  const place = { lat: Number(lat.toFixed(6)), lon: Number(lon.toFixed(6)) };
  // The console would take the target's own position for a copy, so the team leaves that blank.
  const isOwn = !isCopyOf({ ...place, stepM: 0, text: '' }, target);
  return { outcome, ...kinds[kind], ...(isOwn ? place : { lat: null, lon: null }), depthM };
}

function dig(target: ExampleTarget, written: Written): [ExampleTarget, Digs['findings'][number]] {
  const { outcome } = written;
  const place = placeOf(written);
  const number = String(idNumber('target', target.id)).padStart(12, '0');
  const id = `00000000-0000-4000-8000-${number}`;
  const stated = { id, by: cast.team, wholeRadius: false, removes: null, corrects: null };
  const detections = target.detections.map(({ status }, index) => ({ id: index, status }));
  const claim: EffectiveFinding = {
    ...stated,
    outcome,
    listId: 1,
    doubts: target.mayBeSeveral ? ['may-be-several'] : [],
    covers: detections.map((detection) => detection.id),
    decision: outcome === 'seed' ? 'accept' : null,
    ...{ state: 'noted', settled: false, before: null },
  };
  const settled = settle(detections, [claim]);
  const [judged] = settled.findings;
  if (!judged) throw new Error(`The finding on ${target.id} was not judged.`);

  const finding = {
    ...stated,
    ...written,
    ...{ missionId: ids.missionId, listId: ids.listId, targetId: target.id, itemTargetId: null },
    ...{ at: moments.dug, receivedAt: moments.dug, sentBy: cast.operator },
    ...{ state: judged.state, holds: judged.holds, stands: judged.stands },
    ...{ condition: null, note: null, reason: null, photos: [] },
    distanceM: place ? distanceM(target, place) : null,
  };
  const { status = target.status, isSeed = false } = settled.detections.get(0) ?? {};
  return [{ ...withStatus(target, status), isSeed }, finding];
}

export function digsOf(unreviewed: ExampleTarget[]): Digs {
  const reviewed = unreviewed.map((one) => withStatus(one, one.object.verdict ?? 'UNREVIEWED'));
  const findings: Digs['findings'] = [];
  const targets = reviewed.map((target) => {
    const written = writtenFor(target);
    if (!written) return target;
    const [dug, finding] = dig(target, written);
    findings.push(finding);
    return dug;
  });
  const listed = reviewed
    .filter(({ status }) => isOpen(status))
    .sort((a, b) => b.priority - a.priority);
  const inOrder = listed.flatMap(({ id }) => findings.filter(({ targetId }) => targetId === id));
  return { targets, listed, findings: inOrder };
}
