// Draws the site's illustrations into public/pictures: npx tsx scripts/draw-pictures.ts
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { crossSection } from './pictures/cross-section';
import { contourBackdrop, landRelease } from './pictures/land-release';
import { modelLayers } from './pictures/model-layers';
import { riskLayers } from './pictures/risk-layers';
import { sensorViews } from './pictures/sensor-views';
import { survey } from './pictures/survey';
import { surveySteps } from './pictures/survey-steps';
import { threshold } from './pictures/threshold';

const INDEX = 'lib/site/pictures.json';

const pictures = {
  survey: survey(),
  ...sensorViews(),
  section: crossSection(),
  ...surveySteps(),
  risk: riskLayers(),
  model: modelLayers(),
  threshold: threshold(),
  release: landRelease(),
  contours: contourBackdrop(),
};

const percent = (part: number, whole: number): number => Math.round((part / whole) * 1000) / 10;

const index = Object.entries(pictures).map(([name, { width, height, parts, marks = [] }]) => {
  writeFileSync(
    `public/pictures/${name}.svg`,
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" fill="none" stroke-linejoin="round" stroke-linecap="round">${parts.join('')}</svg>\n`,
  );
  const placed = marks.map(([x, y]) => ({ left: percent(x, width), top: percent(y, height) }));
  return [name, { width, height, marks: placed }];
});

const style = { ...(await resolveConfig(INDEX)), filepath: INDEX };
writeFileSync(INDEX, await format(JSON.stringify(Object.fromEntries(index)), style));
