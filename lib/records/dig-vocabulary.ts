export const outcomes = [
  'removed',
  'ordnance',
  'scrap',
  'seed',
  'nothing',
  'inaccessible',
] as const;
export type Outcome = (typeof outcomes)[number];

/** What a team can report of an item that was on no list. */
export const unlistedOutcomes = ['ordnance', 'removed', 'seed'] as const satisfies Outcome[];

export const conditions = ['armed', 'unarmed', 'damaged', 'unknown'] as const;

/** Why a finding closes nothing, and waits for an operator. */
export const holds = [
  'confirmed',
  'contradicts',
  'ordnance-stands',
  'outside-radius',
  'new-evidence',
  'may-be-several',
  'part-searched',
  'ordnance-category',
  'names-unknown',
  'nothing-found',
  'seed',
  'left-waiting',
  'late',
  'outside-mission',
  'future-date',
  'unread-values',
] as const;
export type Hold = (typeof holds)[number];

/** A report of ordnance takes effect whatever is doubted. These also put it before an operator. */
export const ordnanceFlags: Hold[] = [
  'outside-radius',
  'outside-mission',
  'future-date',
  'unread-values',
];

/** For this long after a phone lost a list or its sign-in, it can still hand in findings. */
export const HAND_IN_DAYS = 30;

export const findingStates = ['applied', 'queued', 'noted', 'set-aside', 'corrected'] as const;
export type FindingState = (typeof findingStates)[number];

export const findingDecisions = ['accept', 'set-aside'] as const;
export type FindingDecision = (typeof findingDecisions)[number];

/**
 * Why a detection says nothing about a sensor's accuracy: it is a planted test item, or a team found
 * it where the survey had reported nothing.
 */
export const standings = ['seed', 'missed'] as const;
export type Standing = (typeof standings)[number];

export const digListStatuses = ['open', 'done', 'withdrawn'] as const;

/** How a target can differ from what its list remembers. */
export const entryChanges = ['evidence', 'moved', 'merged', 'status'] as const;
export type EntryChange = (typeof entryChanges)[number];

/** A list carries the open targets, gaps and exclusions within this distance of its own targets. */
export const NEIGHBOUR_REACH_M = 50;
export const MAX_LIST_TARGETS = 5000;
export const MAX_FINDING_PHOTOS = 20;
export const MAX_FINDING_ACCURACY_M = 100;

/** A long list has smaller pictures, so that no list takes more of a phone's room than this. */
export const listPictureLimits = { perTarget: 3, bytesEach: 40_000, bytesInAll: 60_000_000 };
