import type { ReactElement, ReactNode } from 'react';
import { colours } from '@/components/console/kit/map/palette';
import type { Story } from '@/lib/example/story';
import type { Survey } from '@/lib/example/survey';
import { translator } from '@/lib/i18n/catalogues';
import { defaultLocale } from '@/lib/i18n/routing';
import { Field, Gaps, Outlines, Patterns, Track } from './layers';
import { At, DetectionMark, DigMark, SeedMark, TargetMark } from './marks';
import { VIEW_BOX } from './plan';
import { gapsOf, groundOf, linesOf, pointOf } from './project';
import { Stack, STACK } from './stack';

export const drawingNames = ['stack', 'detections', 'gap', 'reflight', 'digs', 'seeds'] as const;
export type DrawingName = (typeof drawingNames)[number];

// The drawings hold no words, so one file serves both languages.
const ground = groundOf(translator(defaultLocale));

function map(marks: ReactNode, under?: ReactNode): ReactElement {
  return (
    <>
      <Field ground={ground} />
      {under}
      <Outlines ground={ground} />
      {marks}
    </>
  );
}

function magnetometerLines({ flights }: Survey): ReactElement[] {
  return flights
    .filter(({ settings }) => settings.sensor === 'magnetometer')
    .map((one) => <Track key={one.key} lines={linesOf(one)} strong={one.key === 'reflight'} />);
}

const drawings: Record<DrawingName, (story: Story) => ReactElement> = {
  stack: ({ survey }) => <Stack survey={survey} ground={ground} />,
  detections: ({ survey }) =>
    map(
      survey.flights
        .flatMap(({ detections }) => detections)
        .map((seen) => (
          <At key={seen.ref} point={pointOf(seen)}>
            <DetectionMark sensor={seen.sensor} />
          </At>
        )),
    ),
  gap: ({ beforeReflight }) =>
    map(<Gaps path={gapsOf(beforeReflight)} />, magnetometerLines(beforeReflight)),
  reflight: ({ survey, beforeReflight }) =>
    map(
      survey.targets.slice(beforeReflight.targets.length).map((target) => (
        <At key={target.id} point={pointOf(target)}>
          <TargetMark sensors={target.sensors} priority={target.priority} />
        </At>
      )),
      magnetometerLines(survey),
    ),
  digs: ({ listed }) =>
    map(
      listed.map((target) => (
        <At key={target.id} point={pointOf(target)}>
          <DigMark result={target.object.outcome ?? 'waiting'} />
        </At>
      )),
    ),
  seeds: ({ trial }) =>
    map(
      [...trial.detected, ...trial.missed].map((seed) => (
        <At key={seed.ref} point={pointOf(seed)}>
          <SeedMark detected={!('cause' in seed)} />
          {'cause' in seed && <circle r="4.4" stroke={colours.ink} strokeWidth=".16" />}
        </At>
      )),
    ),
};

/** One of the page's pictures as an SVG file. As files they add nothing to the page's own weight. */
export async function drawingFile(name: DrawingName, story: Story): Promise<string> {
  // Next.js refuses a static import of this in code that a route handler uses.
  const { renderToStaticMarkup } = await import('react-dom/server');
  return renderToStaticMarkup(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      viewBox={name === 'stack' ? `0 0 ${STACK.width} ${STACK.height}` : VIEW_BOX}
      fill="none"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <Patterns />
      {drawings[name](story)}
    </svg>,
  );
}
