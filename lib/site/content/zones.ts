import { requireAdmin, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { parseInput } from '@/lib/errors/parse-input';
import { riskMap, type RiskMap } from '@/lib/records/schemas/risk-map';
import { defaultZones, type RiskZone } from '@/lib/site/risk-zones';
import { saveDocument } from './documents';
import { readDocument, type SiteDocument } from './read-document';

function toRiskMap({ value, version }: SiteDocument<{ zones: RiskZone[] }>): RiskMap {
  return { zones: value?.zones ?? defaultZones, version };
}

export async function readRiskMap(actor: Actor): Promise<RiskMap> {
  requireAdmin(actor);
  return toRiskMap(await readDocument(await database(), 'zones'));
}

export async function saveRiskMap(actor: Actor, input: unknown): Promise<RiskMap> {
  requireAdmin(actor);
  const { zones, version } = parseInput(saveRiskMap.body, input);
  return toRiskMap(await saveDocument(actor, 'zones', version, () => ({ zones })));
}
saveRiskMap.body = riskMap;
