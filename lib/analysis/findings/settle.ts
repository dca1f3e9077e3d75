import type { Outcome } from '@/lib/records/dig-vocabulary';
import { isBelieved, isOrdnance } from '@/lib/records/finding-facts';
import { isOpen, type DetectionStatus } from '@/lib/records/vocabulary';
import { judge, type Claim, type Judgement } from './judge';

export interface EffectiveFinding extends Claim {
  /** The detections that the team was sent to. */
  covers: number[];
  /** While it takes effect: the status that each of its detections would have without any finding. */
  before: Record<number, DetectionStatus> | null;
}

export interface Settlement<Each> {
  findings: (Each & Judgement)[];
  /** For each detection that a finding has begun or ceased to speak for. */
  detections: Map<number, { status: DetectionStatus; isSeed: boolean }>;
}

function takesEffect({ outcome, state }: Claim): boolean {
  return outcome === 'ordnance' ? state !== 'corrected' : state === 'applied';
}

function statusUnder(claims: Claim[], before: DetectionStatus): DetectionStatus {
  const has = (outcome: Outcome): boolean => claims.some((claim) => claim.outcome === outcome);
  if (has('removed') || has('seed')) return 'REMOVED';
  if (claims.some(({ outcome, decision }) => outcome !== 'ordnance' && decision === 'accept'))
    return before === 'REMOVED' ? before : 'DISMISSED';
  if (has('ordnance')) return 'CONFIRMED';
  return has('scrap') && before === 'UNREVIEWED' ? 'DISMISSED' : before;
}

/**
 * Judges all of one target's findings afresh, and says what becomes of its detections. A finding that
 * closed them is undone when a later one contradicts it, so any order of arrival ends the same way.
 */
export function settle<Each extends EffectiveFinding>(
  detections: { id: number; status: DetectionStatus }[],
  stored: Each[],
  { hasOrdnanceBeside = false } = {},
): Settlement<Each> {
  const base = new Map(
    detections.map(({ id, status }) => [
      id,
      stored.find(({ before }) => before?.[id])?.before?.[id] ?? status,
    ]),
  );
  const isOrdnanceNew = stored.some(
    (each) => each.outcome === 'ordnance' && takesEffect(each) && !each.before,
  );
  // New ordnance outweighs every earlier verdict, and they do not come back should it be corrected.
  if (isOrdnanceNew) for (const [id, was] of base) if (!isOpen(was)) base.set(id, 'UNREVIEWED');
  const isConfirmed = [...base.values()].some((each) => each === 'CONFIRMED' || each === 'REMOVED');
  const findings = judge(stored, { isConfirmed, hasOrdnanceBeside });

  const affected = new Set<number>();
  const entering = findings.filter((each) => takesEffect(each) && !each.before);
  for (const finding of findings) {
    const isOutweighed = isOrdnanceNew && !finding.stands && (finding.settled || finding.decision);
    if (!finding.before || (takesEffect(finding) && !isOutweighed)) continue;
    for (const id of Object.keys(finding.before)) affected.add(Number(id));
    finding.before = takesEffect(finding) ? {} : null;
  }

  for (const finding of entering) {
    const speaksForAll = finding.outcome === 'ordnance' || finding.decision === 'accept';
    const own = [...base].filter(([id]) => speaksForAll || finding.covers.includes(id));
    finding.before = Object.fromEntries(own);
    for (const [id] of own) affected.add(id);
  }

  const heldOrdnance = findings.some((each) => isOrdnance(each.outcome) && isBelieved(each));
  const changed: Settlement<Each>['detections'] = new Map();
  for (const [id, before] of base) {
    if (!affected.has(id)) continue;
    const claims = findings.filter((each) => each.before?.[id]);
    const isSeed = !heldOrdnance && claims.some(({ outcome }) => outcome === 'seed');
    changed.set(id, { status: statusUnder(claims, before), isSeed });
  }
  return { findings, detections: changed };
}
