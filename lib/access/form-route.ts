import { isAppError, type ErrorCode } from '@/lib/errors/app-error';
import { readBody, readJson } from '@/lib/http/body';
import { errorResponse, requestLocale } from '@/lib/http/respond';
import { localePath, toLocale, type Locale } from '@/lib/i18n/routing';
import { errorFields, log } from '@/lib/log';
import { settings } from '@/lib/settings';
import { withReturn } from './return-path';
import { ADDRESS_COOKIE, LINK_MINUTES, type SignInNotice } from './sign-in-terms';

const LIMIT_BYTES = 4096;

const notices: Partial<Record<ErrorCode, SignInNotice>> = {
  invalid: 'invalid',
  'rate-limited': 'limited',
  unauthenticated: 'expired',
  'wrong-code': 'wrong-code',
};

interface Submission {
  request: Request;
  fields: Record<string, unknown>;
  locale: Locale;
}

type Handler = (submission: Submission) => Promise<{ goTo: string; cookies?: string[] }>;

function answer(location: string | null, cookies: string[] = []): Response {
  const headers = new Headers(cookies.map((cookie): [string, string] => ['set-cookie', cookie]));
  headers.set('cache-control', 'no-store');
  if (location) headers.set('location', location);
  return new Response(null, { status: location ? 303 : 204, headers });
}

async function readFields(request: Request, isForm: boolean): Promise<Record<string, unknown>> {
  if (!isForm) return Object((await readJson(request, LIMIT_BYTES)) ?? {});
  return Object.fromEntries(new URLSearchParams(String(await readBody(request, LIMIT_BYTES))));
}

/** Keeps the typed address for the next step's form. With none, it forgets the last one. */
function addressCookie(email?: unknown): string {
  const address = typeof email === 'string' ? email : '';
  const secure = settings().siteUrl.startsWith('https:') ? '; Secure' : '';
  return `${ADDRESS_COOKIE}=${encodeURIComponent(address)}; Max-Age=${address ? LINK_MINUTES * 60 : 0}; Path=/; HttpOnly; SameSite=Lax${secure}`;
}

/** A sign-in step. A plain form is sent on to a page; any other caller gets 204 or a JSON error. */
export function formRoute(handle: Handler): (request: Request) => Promise<Response> {
  return async (request) => {
    const isForm = /x-www-form-urlencoded/i.test(request.headers.get('content-type') ?? '');
    let locale = requestLocale(request);
    let fields: Submission['fields'] = {};
    try {
      fields = await readFields(request, isForm);
      if (typeof fields.locale === 'string') locale = toLocale(fields.locale);
      const { goTo, cookies } = await handle({ request, fields, locale });
      if (!isForm) return answer(null, cookies);
      const location = localePath(locale, goTo);
      // A step that sets cookies of its own has signed somebody in or out.
      return answer(
        location,
        cookies ? [...cookies, addressCookie()] : [addressCookie(fields.email)],
      );
    } catch (error) {
      const code = isAppError(error) ? error.code : undefined;
      if (!isForm || code === 'cross-origin') return errorResponse(request, error);
      if (!code) log('error', 'sign-in.failed', errorFields(error));
      const notice = (code && notices[code]) ?? 'unavailable';
      const location = localePath(locale, withReturn(`/sign-in?notice=${notice}`, fields.next));
      return answer(location, fields.email ? [addressCookie(fields.email)] : []);
    }
  };
}
