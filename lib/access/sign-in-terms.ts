import type { Role } from './actor';

export const LINK_MINUTES = 15;
export const CODE_DIGITS = 8;
export const SESSION_DAYS = 7;
export const COOKIE_PREFIX = 'console';
/** Holds the address that was typed, for as long as its mail works, so that the code needs no retyping. */
export const ADDRESS_COOKIE = `${COOKIE_PREFIX}.address`;

/** What the sign-in page can be asked to say, as `?notice=`. */
export const signInNotices = [
  'sent',
  'invalid',
  'limited',
  'expired',
  'unavailable',
  'signed-out',
  'code',
  'wrong-code',
] as const;
export type SignInNotice = (typeof signInNotices)[number];

/** What `GET /api/auth/session` says of the person who is signed in. */
export interface SessionFacts {
  email: string;
  role: Role;
  /** It also tells two sessions of one person apart. */
  endsAt: string;
}

/** A request with this header is refused unless the person that it names is the one signed in. */
export const SENDER_HEADER = 'x-sender';

/**
 * `GET /api/auth/session` gives a pass in this header, and the finding routes take it in the same one.
 * It can only hand in findings, and stands in for a cookie that was cleared or replaced.
 */
export const PASS_HEADER = 'x-hand-in-pass';
