import type { Endpoint } from './endpoint';
import { detectionEndpoints } from './endpoints/detections';
import { enquiryEndpoints } from './endpoints/enquiries';
import { fileEndpoints } from './endpoints/files';
import { keyEndpoints } from './endpoints/keys';
import { missionEndpoints } from './endpoints/missions';
import { peopleEndpoints } from './endpoints/people';
import { zoneEndpoints } from './endpoints/zones';

export const endpointGroups: Record<string, Endpoint[]> = {
  Missions: missionEndpoints,
  Zones: zoneEndpoints,
  Detections: detectionEndpoints,
  Files: fileEndpoints,
  Keys: keyEndpoints,
  People: peopleEndpoints,
  Enquiries: enquiryEndpoints,
};

export const endpoints: Endpoint[] = Object.values(endpointGroups).flat();
