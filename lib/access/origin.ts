import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';

/**
 * Refuses a request that a browser made for a page of another origin. Browsers always say where
 * a change comes from, so one with neither header is from a program, which holds its own cookie.
 */
export function requireSameOrigin(request: Request): void {
  const { siteUrl } = settings();
  const origin = request.headers.get('origin');
  const site = request.headers.get('sec-fetch-site');
  const foreign = origin ? origin !== siteUrl : site === 'cross-site' || site === 'same-site';
  if (foreign) throw new AppError('cross-origin', { values: { siteUrl } });
}
