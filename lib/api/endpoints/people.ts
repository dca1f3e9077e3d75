import type { Endpoint } from '@/lib/api/endpoint';

export const peopleEndpoints: Endpoint[] = [];
