'use client';

import type { ReactElement } from 'react';
import { coverageFeature } from '@/components/console/features/coverage/feature';
import { detectionsFeature } from '@/components/console/features/detections/feature';
import { digsFeature } from '@/components/console/features/digs/feature';
import { flightsFeature } from '@/components/console/features/flights/feature';
import { handOverFeature } from '@/components/console/features/hand-over/feature';
import { importsFeature } from '@/components/console/features/imports/feature';
import { jobsFeature } from '@/components/console/features/jobs/feature';
import { layersFeature } from '@/components/console/features/layers/feature';
import { magneticsFeature } from '@/components/console/features/magnetics/feature';
import { missionsFeature } from '@/components/console/features/missions/feature';
import { targetsFeature } from '@/components/console/features/targets/feature';
import { trialFeature } from '@/components/console/features/trial/feature';
import { zonesFeature } from '@/components/console/features/zones/feature';
import { combineFeatures } from '@/components/console/workspace/feature';
import { MissionWorkspace } from '@/components/console/workspace/workspace';
import type { MissionView } from '@/lib/survey/views/mission';

/** What a mission's page is made of. Stages, layers and tools come in this order. */
const features = combineFeatures([
  missionsFeature,
  zonesFeature,
  flightsFeature,
  coverageFeature,
  importsFeature,
  detectionsFeature,
  targetsFeature,
  layersFeature,
  magneticsFeature,
  digsFeature,
  handOverFeature,
  jobsFeature,
  trialFeature,
]);

export function MissionScreen({ view }: { view: MissionView }): ReactElement {
  return <MissionWorkspace view={view} features={features} />;
}
