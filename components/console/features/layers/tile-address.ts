import { apiAddress } from '@/lib/api/client';

/** With `{z}`, `{x}` and `{y}` left for Leaflet or QGIS to fill in. */
export function tileAddress(id: string): string {
  const params = { id, z: '{z}', x: '{x}', y: '{y}' };
  return decodeURI(apiAddress('GET /layers/{id}/tiles/{z}/{x}/{y}', { params }));
}
