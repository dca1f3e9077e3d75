export const LINK_MINUTES = 15;
export const SESSION_DAYS = 7;
export const COOKIE_PREFIX = 'console';

/** What the sign-in page can be asked to say, as `?notice=`. */
export const signInNotices = [
  'sent',
  'invalid',
  'limited',
  'expired',
  'unavailable',
  'signed-out',
] as const;
export type SignInNotice = (typeof signInNotices)[number];
