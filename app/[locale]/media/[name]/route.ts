import { withOutageNamed } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { errorResponse } from '@/lib/http/respond';
import { pictureBytes } from '@/lib/site/content/picture-files';

export const dynamic = 'force-dynamic';

/** The name is the picture's checksum, so anyone may keep it for good. */
export async function GET(
  request: Request,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  try {
    const { name } = await params;
    const bytes = await pictureBytes(`/media/${name}`);
    if (!bytes) throw new AppError('not-found');
    return new Response(bytes, {
      headers: {
        'content-type': `image/${name.split('.')[1]}`,
        'cache-control': 'public, max-age=31536000, s-maxage=31536000, immutable',
      },
    });
  } catch (error) {
    return errorResponse(request, withOutageNamed(error));
  }
}
