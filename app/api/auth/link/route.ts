import { formRoute } from '@/lib/access/form-route';
import { requestLink } from '@/lib/access/sign-in';

export const maxDuration = 60;

export const POST = formRoute(async ({ request, fields, locale }) => {
  await requestLink(fields, request.headers, locale);
  return { goTo: '/sign-in?notice=sent' };
});
