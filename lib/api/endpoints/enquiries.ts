import type { Endpoint } from '@/lib/api/endpoint';

export const enquiryEndpoints: Endpoint[] = [];
