import type { Contents } from '@/lib/formats/contents';
import { isOwnRecord } from '@/lib/formats/flat-record';
import { headingWords } from '@/lib/formats/heading-words';
import { cornerKey, type Feature, type Layer } from '@/lib/formats/layer';
import { featureLog, type Log } from './log';
import { describesFinds, FIXES_JUDGED, isBare, classifyPoints, listsWaypoints } from './is-log';
import { anyWord } from './log-columns';
import { timesOf } from './times';

/** What the points of a layer are taken for. */
export interface Verdict {
  /** `log` and `plan` make an import ask before it stores any of them as a hazard. */
  kind: 'log' | 'plan' | 'finds' | 'empty';
  /** It could as well be the other of a log and a list of finds. */
  inDoubt?: boolean;
  /** A log with no instrument's columns. */
  isBare?: boolean;
}

/** What drone and handheld apps call the marks that they put beside a track. */
const MARK = anyWord(
  'home|homepoint|h|base|take ?off|launch|land|landing|landed|rth|rtl|start|begin|end|finish|stop|pilot|operator|aircraft|drone|дім|база|зліт|посадка|старт|фініш|початок|кінець|inicio|fin|despegue',
);

function firstFixes(features: Feature[], most: number): Feature[] {
  const fixes: Feature[] = [];
  for (const feature of features) {
    if (feature.point?.[0] && fixes.push(feature) === most) break;
  }
  return fixes;
}

function judgeLog(log: Log, { features }: Layer): Verdict {
  // Rows without a position are a log's rows too.
  log.withoutFix = features.length - log.count;
  const times = timesOf(log);
  const like = classifyPoints(log, times);
  if (like.log) return { kind: 'log', inDoubt: like.finds, isBare: isBare(log) };
  return { kind: 'finds', inDoubt: times !== null && !like.finds };
}

/** Whether the layer's points themselves are the fixes of a log, or the rows of a plan. */
export function judgePoints(layer: Layer): Verdict {
  if (layer.isLog && layer.features.length > 0) return { kind: 'log' };
  const fixes = firstFixes(layer.features, FIXES_JUDGED);
  if (fixes.length === 0) return { kind: 'empty' };
  if (fixes.some(({ values }) => isOwnRecord(values))) return { kind: 'finds' };
  const head = featureLog(layer, fixes, {});
  if (listsWaypoints(head)) return { kind: 'plan' };
  const verdict = judgeLog(head, layer);
  if (verdict.kind === 'log' && !verdict.inDoubt) return verdict;
  if (!head.clock || fixes.length < FIXES_JUDGED || describesFinds(head)) return verdict;
  // The first rows of a log that was sorted by another column are too few of any one line.
  return judgeLog(featureLog(layer, firstFixes(layer.features, Infinity), {}), layer);
}

function isMark({ values: { name } }: Feature): boolean {
  return MARK.test(headingWords(String(name ?? '')).join(' '));
}

/** The points beside a track or a line may be its home point, or the waypoints of a plan. */
function judgeByPath({ path, features }: Layer): Verdict | undefined {
  const points = features.filter(({ point, values }) => point && !isOwnRecord(values));
  if (!path || points.length === 0) return undefined;
  const corners = new Set(path.corners);
  const onPath = points.filter(({ point = [] }) => corners.has(cornerKey(point)));
  if (path.kind !== 'track' && onPath.length > 2 && onPath.length * 2 > points.length)
    return { kind: 'plan' };
  const isHome = (feature: Feature): boolean =>
    isMark(feature) ||
    (path.kind === 'track' && points.length <= 2 && (!feature.values.name || onPath.length > 0));
  const homes = points.filter(isHome).length;
  if (homes === 0) return undefined;
  return { kind: path.kind === 'route' ? 'plan' : 'log', inDoubt: homes < points.length };
}

/** A verdict on each layer that an import would take. */
export function judgeLayers(contents: Contents): Map<Layer, Verdict> {
  const layers = contents.layers.filter(({ name }) => !contents.choiceFor(name).ignore);
  const holdsNothing = layers.every(({ features }) => features.length === 0);
  const verdicts = new Map<Layer, Verdict>();
  for (const layer of layers) {
    const { path, isPlan } = layer;
    if (holdsNothing && (isPlan || path)) {
      verdicts.set(layer, { kind: isPlan || path?.kind === 'route' ? 'plan' : 'log' });
      continue;
    }
    const own = judgePoints(layer);
    verdicts.set(layer, own.kind === 'finds' ? (judgeByPath(layer) ?? own) : own);
  }
  return verdicts;
}
