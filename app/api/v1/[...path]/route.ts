import { serve } from '@/lib/api/router';

// Jobs run on after the answer. Netlify ignores this, and allows 60 s.
export const maxDuration = 300;

export const GET = serve;
export const POST = serve;
export const PUT = serve;
export const PATCH = serve;
export const DELETE = serve;
