import { formRoute } from '@/lib/access/form-route';
import { requireSameOrigin } from '@/lib/access/origin';
import { signOut } from '@/lib/access/session';

export const POST = formRoute(async ({ request }) => {
  requireSameOrigin(request);
  return { goTo: '/sign-in?notice=signed-out', cookies: await signOut(request.headers) };
});
