import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { getSessionCookie } from 'better-auth/cookies';
import {
  constantTimeEqual,
  makeSignature,
  symmetricDecrypt,
  symmetricEncrypt,
} from 'better-auth/crypto';
import { betterAuth } from 'better-auth/minimal';
import { magicLink } from 'better-auth/plugins/magic-link';
import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { people, sessions, signInLinks } from '@/lib/db/schema/access';
import { log } from '@/lib/log';
import { HAND_IN_DAYS } from '@/lib/records/dig-vocabulary';
import { COOKIE_PREFIX, LINK_MINUTES, SESSION_DAYS } from './sign-in-terms';

/** What we ask of better-auth. Its HTTP handler is never mounted. */
export interface Auth {
  createToken(email: string): Promise<string>;
  /** The person and their cookies, or `null` when the token is spent, expired or unknown. */
  spendToken(token: string): Promise<{ personId: string; cookies: string[] } | null>;
  /** Encrypts a token with a code and the site's secret. */
  lockToken(token: string, code: string): Promise<string>;
  /** `null` for any other code. */
  unlockToken(locked: string, code: string): Promise<string | null>;
  session(cookie: string): Promise<{ id: string; personId: string; endsAt: Date } | null>;
  /** The token in a cookie that we signed, whether or not its session has ended. */
  tokenIn(cookie: string): Promise<string | null>;
  sign(value: string): Promise<string>;
  /** The value, or `null` if we did not sign it. */
  verify(signed: string): Promise<string | null>;
  /** Returns the cookies that clear the browser's. */
  endSession(cookie: string): Promise<string[]>;
}

/** The browser keeps the cookie after its session has expired, for handing in findings. */
function outlastingSession(cookie: string): string {
  return cookie.replace(/Max-Age=[1-9]\d*/, `Max-Age=${(SESSION_DAYS + HAND_IN_DAYS) * 86_400}`);
}

export function createAuth(db: Database, secret: string, siteUrl: string): Auth {
  const { api } = betterAuth({
    baseURL: siteUrl,
    secret,
    database: drizzleAdapter(db, {
      provider: 'pg',
      schema: { user: people, session: sessions, verification: signInLinks },
    }),
    session: { expiresIn: SESSION_DAYS * 86_400, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      ipAddress: { disableIpTracking: true },
      // The check asks for a table of passwords and social accounts, which links never touch.
      database: { validateSchema: false },
    },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    // Its messages may quote a failed query with its values.
    logger: { level: 'error', log: () => log('error', 'auth.library-error') },
    plugins: [
      magicLink({
        expiresIn: LINK_MINUTES * 60,
        disableSignUp: true,
        storeToken: 'hashed',
        // The library's own link is spent by any GET, so the caller takes the token and mails ours.
        sendMagicLink: ({ token, metadata }) => metadata?.receive(token),
      }),
    ],
  });

  // As the library signs its cookie.
  const sign = async (value: string): Promise<string> =>
    `${value}.${await makeSignature(value, secret)}`;
  async function verify(signed: string): Promise<string | null> {
    const value = signed.slice(0, signed.lastIndexOf('.'));
    return constantTimeEqual(signed, await sign(value)) ? value : null;
  }

  return {
    sign,
    verify,
    tokenIn: (cookie) =>
      verify(getSessionCookie(new Headers({ cookie }), { cookiePrefix: COOKIE_PREFIX }) ?? ''),
    async createToken(email) {
      let created = '';
      const metadata = { receive: (token: string) => void (created = token) };
      await api.signInMagicLink({ body: { email, metadata }, headers: new Headers() });
      return created;
    },
    async spendToken(token) {
      const call = { query: { token }, headers: new Headers(), asResponse: true } as const;
      const response = await api.magicLinkVerify(call);
      if (response.status >= 500) throw new Error('The sign-in link could not be checked');
      if (!response.ok) return null;
      const { user } = (await response.json()) as { user: { id: string } };
      return { personId: user.id, cookies: response.headers.getSetCookie().map(outlastingSession) };
    },
    lockToken: (token, code) => symmetricEncrypt({ key: `${secret}:${code}`, data: token }),
    unlockToken: (locked, code) =>
      symmetricDecrypt({ key: `${secret}:${code}`, data: locked }).catch(() => null),
    async session(cookie) {
      const found = await api.getSession({ headers: new Headers({ cookie }) });
      return (
        found && { id: found.session.id, personId: found.user.id, endsAt: found.session.expiresAt }
      );
    },
    async endSession(cookie) {
      // The library only logs a failure to delete a session, and would say that it had ended.
      const current = await api.getSession({ headers: new Headers({ cookie }) });
      if (current) await db.delete(sessions).where(eq(sessions.id, current.session.id));
      const { headers } = await api.signOut({
        headers: new Headers({ cookie }),
        returnHeaders: true,
      });
      return headers.getSetCookie();
    },
  };
}
