// Netlify cannot put a route on a schedule, so netlify.toml runs this, and it calls the route.
export default async function sendMail() {
  const { SITE_URL, URL: netlifyUrl, CRON_SECRET } = process.env;
  if (!CRON_SECRET) return;
  const response = await fetch(new URL('/api/cron/mail', SITE_URL || netlifyUrl), {
    headers: { authorization: `Bearer ${CRON_SECRET}` },
  });
  if (!response.ok) throw new Error(`/api/cron/mail answered ${response.status}`);
}
