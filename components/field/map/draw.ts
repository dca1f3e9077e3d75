import type { Ground } from '@/components/field/list/ground';
import type { Fix } from '@/components/field/use-fix';
import type { Position } from '@/lib/geo/position';
import { partsOf, ringCorners, type Shape } from '@/lib/geo/shape';
import type { DigList, DigListEntry } from '@/lib/records/schemas/dig-list';
import { NAME_SIZE, placeNames } from './names';
import { pointOf, type View } from './view';

/** The map is drawn as if it were this many pixels wide, whatever the screen. */
export const SIZE = 360;

export const colours = {
  ink: '#000000',
  target: '#b91c1c',
  neighbour: '#c2410c',
  closed: '#4b5b5e',
  gap: '#8a5300',
  phone: '#0b4fd6',
};

/** The sign for reported ordnance, round 0,0: a diamond, and the exclamation mark inside it. */
export const liveSign = {
  body: 'M0-10l10 10l-10 10l-10-10z',
  mark: 'M-1.2-5.5h2.4v6.5h-2.4zM-1.2 3h2.4v2.4h-2.4z',
};

export interface Scene {
  list: DigList;
  ground: Ground;
  fix: Fix | null;
  chosen?: DigListEntry;
}

type Pen = CanvasRenderingContext2D;

/** Fills the current path with diagonal lines, or a mesh. */
function hatch(pen: Pen, area: Path2D, colour: string, crossed: boolean): void {
  pen.save();
  pen.clip(area, 'evenodd');
  pen.beginPath();
  for (let at = -SIZE; at < SIZE; at += 10) {
    pen.moveTo(at, SIZE);
    pen.lineTo(at + SIZE, 0);
    if (!crossed) continue;
    pen.moveTo(at, 0);
    pen.lineTo(at + SIZE, SIZE);
  }
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1 }).stroke();
  pen.restore();
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 }).stroke(area);
}

export function drawMap(pen: Pen, view: View, scene: Scene): void {
  const { list, ground, fix, chosen } = scene;
  const pixels = (metres: number): number => (metres * SIZE) / view.widthM;
  const at = (position: Position): [number, number] => pointOf(view, SIZE, position);
  const inView = (position: Position, radiusM: number): boolean =>
    at(position).every((value) => Math.abs(value - SIZE / 2) < SIZE / 2 + pixels(radiusM) + 8);

  function outline(shape: Shape): Path2D {
    const path = new Path2D();
    for (const ring of partsOf(shape).flat()) {
      ringCorners(ring).forEach((corner, index) =>
        path[index ? 'lineTo' : 'moveTo'](...at(corner)),
      );
      path.closePath();
    }
    return path;
  }

  function circle(centre: Position, radius: number, colour: string, fill: string, width = 2): void {
    pen.beginPath();
    pen.arc(...at(centre), radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: fill }).fill();
    if (width > 0) Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  function mark(centre: Position, radiusM: number, colour: string, triangle = false): void {
    if (!inView(centre, radiusM)) return;
    if (pixels(radiusM) > 4) circle(centre, pixels(radiusM), colour, `${colour}22`);
    if (!triangle) return circle(centre, 3.5, colour, colour, 0);
    const [x, y] = at(centre);
    Object.assign(pen, { fillStyle: colour }).fill(new Path2D(`M${x} ${y - 8}l7 12h-14z`));
  }

  function markLive(centre: Position): void {
    const body = new Path2D(liveSign.body);
    pen.save();
    pen.translate(...at(centre));
    Object.assign(pen, { fillStyle: colours.target }).fill(body);
    Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 1.5 }).stroke(body);
    Object.assign(pen, { fillStyle: '#ffffff' }).fill(new Path2D(liveSign.mark));
    pen.restore();
  }

  Object.assign(pen, { fillStyle: '#ffffff' }).fillRect(0, 0, SIZE, SIZE);
  for (const { geometry } of list.gaps) hatch(pen, outline(geometry), colours.gap, false);
  for (const { geometry } of list.exclusions) hatch(pen, outline(geometry), colours.ink, true);

  const open = new Set(ground.hazards.map(({ targetId }) => targetId));
  const shown = list.entries.filter((entry) => inView(entry, 0));
  for (const entry of shown) {
    if (!open.has(entry.targetId)) circle(entry, 4, colours.closed, '#ffffff');
  }
  for (const hazard of ground.hazards) {
    const listed = hazard.targetId !== null;
    mark(hazard, hazard.radiusM, listed ? colours.target : colours.neighbour, !listed);
  }
  if (chosen) circle(chosen, Math.max(pixels(chosen.searchRadiusM), 12), colours.ink, '#0000', 4);

  Object.assign(pen, { font: `bold ${NAME_SIZE}px system-ui`, lineJoin: 'round' });
  for (const { text, x, y, leader } of placeNames(
    view,
    SIZE,
    scene,
    (name) => pen.measureText(name).width,
  )) {
    Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 1 }).stroke(
      new Path2D(`M${leader.join(' ')}`),
    );
    Object.assign(pen, { strokeStyle: '#ffffff', lineWidth: 4 }).strokeText(text, x, y);
    Object.assign(pen, { fillStyle: colours.ink }).fillText(text, x, y);
  }

  for (const hazard of ground.hazards) if (hazard.isLive && inView(hazard, 0)) markLive(hazard);

  // No line is drawn from the phone to the target, as it would look like a path.
  if (!fix) return;
  circle(fix, pixels(fix.accuracyM), colours.phone, `${colours.phone}22`, 1.5);
  circle(fix, 7, '#ffffff', colours.phone);
}
