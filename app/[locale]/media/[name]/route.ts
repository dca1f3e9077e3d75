import { personFromHeaders } from '@/lib/access/session';
import { withOutageNamed } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { errorResponse } from '@/lib/http/respond';
import { siteContent } from '@/lib/site/content';
import { pictureBytes } from '@/lib/site/content/picture-files';

export const dynamic = 'force-dynamic';

/** The name is the picture's checksum, so a browser may keep it for good. A post can be withdrawn, so a shared cache may not. */
async function cachingFor(src: string, request: Request): Promise<string> {
  const { news, ...rest } = await siteContent();
  if (news.pictures[src]) return 'public, max-age=31536000, s-maxage=60, immutable';
  // Mail that was sent long ago may still show an earlier logo.
  if (src.endsWith('.png') || JSON.stringify(rest).includes(src))
    return 'public, max-age=31536000, s-maxage=31536000, immutable';
  if ((await personFromHeaders(request.headers))?.role !== 'admin') throw new AppError('not-found');
  return 'private, no-store';
}

/** A picture that the site does not show, such as a draft's, is for admins alone. */
export async function GET(
  request: Request,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  try {
    const { name } = await params;
    const caching = await cachingFor(`/media/${name}`, request);
    const bytes = await pictureBytes(`/media/${name}`);
    if (!bytes) throw new AppError('not-found');
    return new Response(bytes, {
      headers: {
        'content-type': `image/${name.split('.')[1]}`,
        'cache-control': caching,
      },
    });
  } catch (error) {
    return errorResponse(request, withOutageNamed(error));
  }
}
