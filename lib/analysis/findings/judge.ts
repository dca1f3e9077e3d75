import {
  holds as allHolds,
  ordnanceFlags,
  type FindingDecision,
  type FindingState,
  type Hold,
  type Outcome,
} from '@/lib/records/dig-vocabulary';
import { isOrdnanceCategory } from '@/lib/records/finding-facts';

/** A finding, as far as the rule looks at it. Nothing here says when it arrived. */
export interface Claim {
  id: string;
  outcome: Outcome;
  by: string;
  /** Stands in for `by` where nobody said who searched. */
  search?: string | null;
  listId: number | null;
  category?: string | null;
  wholeRadius: boolean;
  removes: string | null;
  corrects: string | null;
  /** The holds that came from the target as it was on arrival. */
  doubts: Hold[];
  state: FindingState;
  /** An operator has given a verdict on the target since. */
  settled: boolean;
  decision: FindingDecision | null;
}

export interface Judgement {
  state: FindingState;
  holds: Hold[];
  stands: boolean;
}

export interface Circumstances {
  /** A reviewer took the target for a hazard. */
  isConfirmed: boolean;
  /** Live ordnance was reported outside its radius, and no operator has looked at that yet. */
  hasOrdnanceBeside: boolean;
}

/** One team can dig a nail and a mine out of one hole. Two teams that say so disagree. */
function isSameSearch(a: Claim, b: Claim): boolean {
  return (a.search ?? a.by) === (b.search ?? b.by) && a.listId === b.listId;
}

function contradicts(a: Claim, b: Claim): boolean {
  if (a.outcome === b.outcome) return false;
  return a.outcome === 'nothing' || b.outcome === 'nothing' || !isSameSearch(a, b);
}

/** The ordnance that a `removed` names. If that finding was corrected, the name leads to its correction. */
function namedBy({ removes }: Claim, claims: Claim[]): Claim | undefined {
  let named = claims.find(({ id }) => id === removes);
  while (named?.state === 'corrected') {
    const { id } = named;
    named = claims.find(({ corrects }) => corrects === id);
  }
  return named?.outcome === 'ordnance' ? named : undefined;
}

/** A finding that was handed in late speaks for nothing else until an operator has accepted it. */
function isVouchedFor({ doubts, decision }: Claim): boolean {
  return !doubts.includes('late') || decision === 'accept';
}

/** What each of one target's findings comes to, given all the others. */
export function judge<Each extends Claim>(
  claims: Each[],
  { isConfirmed, hasOrdnanceBeside }: Circumstances,
): (Each & Judgement)[] {
  const believed = claims.filter(
    ({ state, decision, outcome }) =>
      state !== 'corrected' && (decision !== 'set-aside' || outcome === 'ordnance'),
  );
  const gone = new Set(believed.filter(isVouchedFor).map((claim) => namedBy(claim, claims)));
  const weighing = believed.filter(({ settled }) => !settled);
  const standing = weighing.filter((claim) => claim.outcome === 'ordnance' && !gone.has(claim));
  const closing = weighing.filter(({ outcome }) => !['ordnance', 'inaccessible'].includes(outcome));
  // Setting it aside does not make "ordnance lay here" and "it was only scrap" agree.
  const isRemovalSetAside = claims.some(
    ({ outcome, state, decision, settled }) =>
      outcome === 'removed' && decision === 'set-aside' && state !== 'corrected' && !settled,
  );

  // A doubt about one piece of scrap holds the others too, or they would dismiss the target.
  const scrap = closing.filter(({ outcome, decision }) => outcome === 'scrap' && !decision);

  function holdsOf(claim: Claim): Hold[] {
    const own = weighing.filter(
      (other) => other === claim || (isSameSearch(claim, other) && isVouchedFor(other)),
    );
    const isHeld: Record<Hold, boolean> = {
      confirmed:
        claim.outcome === 'scrap' &&
        isConfirmed &&
        !own.some(({ outcome }) => outcome === 'removed'),
      contradicts:
        closing.some((other) => contradicts(claim, other)) ||
        (claim.outcome === 'scrap' && isRemovalSetAside),
      'ordnance-stands': standing.length > 0 || hasOrdnanceBeside,
      'outside-radius': claim.doubts.includes('outside-radius'),
      'new-evidence': claim.doubts.includes('new-evidence'),
      'may-be-several':
        claim.doubts.includes('may-be-several') && !own.some(({ wholeRadius }) => wholeRadius),
      'part-searched':
        claim.outcome === 'scrap' && scrap.some(({ doubts }) => doubts.includes('part-searched')),
      'ordnance-category':
        claim.outcome === 'scrap' && scrap.some(({ category }) => isOrdnanceCategory(category)),
      'names-unknown': claim.removes !== null && !namedBy(claim, claims),
      'nothing-found': claim.outcome === 'nothing',
      seed: closing.some(({ outcome, decision }) => outcome === 'seed' && !decision),
      'left-waiting': claim.doubts.includes('left-waiting'),
      late: claim.doubts.includes('late'),
      'outside-mission': claim.doubts.includes('outside-mission'),
      'future-date': claim.doubts.includes('future-date'),
      'unread-values': claim.doubts.includes('unread-values'),
    };
    return allHolds.filter((hold) => isHeld[hold]);
  }

  function verdictOn(claim: Claim): Omit<Judgement, 'stands'> {
    const { outcome, state, decision, settled, doubts } = claim;
    if (state === 'corrected') return { state, holds: [] };
    if (outcome === 'inaccessible' || outcome === 'ordnance') {
      // Neither can close anything, so a decision only says that an operator has seen it.
      const flags: Hold[] = outcome === 'ordnance' ? ordnanceFlags : ['late'];
      const holds = decision || settled ? [] : flags.filter((flag) => doubts.includes(flag));
      const seen = outcome === 'ordnance' ? 'applied' : 'noted';
      return { state: holds.length > 0 ? 'queued' : seen, holds };
    }
    if (decision) return { state: decision === 'accept' ? 'applied' : 'set-aside', holds: [] };
    if (settled) return { state: state === 'applied' ? state : 'noted', holds: [] };
    const holds = holdsOf(claim);
    return { state: holds.length > 0 ? 'queued' : 'applied', holds };
  }

  return claims.map((claim) => ({
    ...claim,
    ...verdictOn(claim),
    stands: standing.includes(claim),
  }));
}
