import { NextResponse, type NextRequest } from 'next/server';
import { FIELD_APP, PAGE_ADDRESS_HEADER } from '@/lib/access/return-path';
import { fieldPolicy, privatePolicy } from '@/lib/http/content-policy';
import { readEnvironment } from '@/lib/settings/environment';

const PRIVATE_PAGE = /^(?:\/uk)?\/(?:dashboard(?:\/.*)?|field|sign-in(?:\/confirm)?)$/;

/** Gives a private page its nonce and its address. It guards nothing: every function checks its own actor. */
function privatePage(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID());
  const isFieldApp = request.nextUrl.pathname.replace(/^\/uk/, '') === FIELD_APP;
  // Not `settings()`, which looks at the disk: a host may run this where there is none.
  const policy = isFieldApp
    ? fieldPolicy(nonce)
    : privatePolicy(nonce, readEnvironment().CONSOLE_TILE_URL);
  // Next.js reads the nonce from the request's header, and puts it on its scripts.
  const headers = new Headers(request.headers);
  headers.set('content-security-policy', policy);
  headers.set(PAGE_ADDRESS_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set('content-security-policy', policy);
  return response;
}

/** Next.js has no page for its own 400, and answers 500 when it cannot decode an address. */
function isReadable(pathname: string): boolean {
  try {
    decodeURIComponent(pathname);
    return true;
  } catch {
    return false;
  }
}

export function proxy(request: NextRequest): NextResponse {
  const { pathname } = request.nextUrl;
  if (isReadable(pathname)) {
    if (PRIVATE_PAGE.test(pathname)) return privatePage(request);
    if (pathname.startsWith('/api/')) return NextResponse.next();
  }
  const notFound = request.nextUrl.clone();
  notFound.pathname = pathname.startsWith('/uk/') ? '/uk/404' : '/en/404';
  return NextResponse.rewrite(notFound, { status: 404 });
}

// Public pages must not match, or every visit would run a function.
export const config = {
  matcher: [
    '/dashboard/:path*',
    '/field',
    '/sign-in',
    '/sign-in/confirm',
    '/404',
    // An escape that is broken or beyond ASCII, which no address of ours has.
    '/(.*%(?![0-7][0-9A-Fa-f]).*)',
    // Every Ukrainian address but the public ones. Next.js can read only a literal here.
    '/uk/((?!(?:services(?:/drone-detection|/risk-mapping|/custom-solutions)?|example-survey|about|contact|request-survey|login|privacy|terms|news(?:/page)?/[^/]+|news|(?:example-survey|share|media|field)/[^/]+\\.\\w+)(?:\\.rsc|\\.segments/.*)?$).+)',
  ],
};
