import { serve } from '@/lib/api/router';

// A large import needs more than some hosts' default of ten seconds.
export const maxDuration = 60;

export const GET = serve;
export const POST = serve;
export const PUT = serve;
export const PATCH = serve;
export const DELETE = serve;
