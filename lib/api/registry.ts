import type { Endpoint } from './endpoint';
import { coverageEndpoints } from './endpoints/coverage';
import { detectionEndpoints } from './endpoints/detections';
import { digListEndpoints } from './endpoints/dig-lists';
import { digSheetEndpoints } from './endpoints/dig-sheets';
import { enquiryEndpoints } from './endpoints/enquiries';
import { fileEndpoints } from './endpoints/files';
import { findingEndpoints } from './endpoints/findings';
import { flightEndpoints } from './endpoints/flights';
import { jobEndpoints } from './endpoints/jobs';
import { keyEndpoints } from './endpoints/keys';
import { layerEndpoints } from './endpoints/layers';
import { magneticEndpoints } from './endpoints/magnetics';
import { missionEndpoints } from './endpoints/missions';
import { postEndpoints, riskMapEndpoints } from './endpoints/news';
import { originalEndpoints } from './endpoints/originals';
import { packEndpoints } from './endpoints/packs';
import { peopleEndpoints } from './endpoints/people';
import { photoEndpoints } from './endpoints/photos';
import { siteEndpoints } from './endpoints/site';
import { resultEndpoints } from './endpoints/results';
import { targetEndpoints } from './endpoints/targets';
import { trialEndpoints } from './endpoints/trials';
import { uploadEndpoints } from './endpoints/uploads';
import { zoneEndpoints } from './endpoints/zones';

const groups = {
  Missions: missionEndpoints,
  Zones: zoneEndpoints,
  Flights: flightEndpoints,
  Coverage: coverageEndpoints,
  Detections: detectionEndpoints,
  Targets: targetEndpoints,
  Photos: photoEndpoints,
  Layers: layerEndpoints,
  'Magnetic runs': magneticEndpoints,
  'Dig lists': digListEndpoints,
  Findings: findingEndpoints,
  Packs: packEndpoints,
  Results: resultEndpoints,
  Files: fileEndpoints,
  Trials: trialEndpoints,
  'Dig sheets': digSheetEndpoints,
  Uploads: uploadEndpoints,
  Jobs: jobEndpoints,
  Originals: originalEndpoints,
  Site: siteEndpoints,
  News: postEndpoints,
  'Risk map': riskMapEndpoints,
  Keys: keyEndpoints,
  People: peopleEndpoints,
  Enquiries: enquiryEndpoints,
};

/** The types of every endpoint, for the browser's client. */
export type Contract = NonNullable<(typeof groups)[keyof typeof groups][number]['contract']>;

export const endpointGroups: Record<string, Endpoint[]> = groups;

export const endpoints: Endpoint[] = Object.values(endpointGroups).flat();
